const SAMPLES = 60;

/** Times a piece of work. Browsers round their clocks to 0.1 ms or more, and a mean sees finer than that. */
export class Stopwatch {
  readonly #samples: number[] = [];

  /** The mean of the latest runs. */
  get milliseconds(): number | undefined {
    const samples = this.#samples;
    return samples.length > 0 ? samples.reduce((sum, sample) => sum + sample) / samples.length : undefined;
  }

  time<Result>(work: () => Result): Result {
    const start = performance.now();
    const result = work();
    this.record(performance.now() - start);
    return result;
  }

  record(milliseconds: number): void {
    if (this.#samples.push(milliseconds) > SAMPLES) this.#samples.shift();
  }
}
