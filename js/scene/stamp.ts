/** Calls `note` with each value that something depends on, in an order that depends only on the earlier values. */
export type StampReader<T> = (subject: T, stamp: { note(value: unknown): void }) => void;

/** A list of values from one moment, which can be compared with those of now without allocating. */
export class Stamp<T> {
  readonly #read: StampReader<T>;
  readonly #values: unknown[] = [];
  #position = 0;
  #differs = false;

  constructor(subject: T, read: StampReader<T>) {
    this.#read = read;
    read(subject, { note: (value) => this.#values.push(value) });
  }

  matches(subject: T): boolean {
    this.#position = 0;
    this.#differs = false;
    this.#read(subject, this);
    return !this.#differs && this.#position === this.#values.length;
  }

  note(value: unknown): void {
    if (!Object.is(value, this.#values[this.#position++])) this.#differs = true;
  }
}
