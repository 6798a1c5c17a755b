// A map whose copies share all that neither has changed, so that a save costs nothing and a change costs little.

const BITS = 6;
const WIDTH = 2 ** BITS;

/** A node of a radix tree. The last level holds the values. */
interface Branch {
  /** Only the map that has this token may change the node. */
  readonly owner: object;
  readonly slots: unknown[];
  count: number;
}

/** A key is a whole number below 2³², and a value is never undefined. */
export class IdMap<V> {
  #root: Branch | undefined;
  /** How many of a key's bits are left for the levels under the root. */
  #shift = 0;
  #owner = {};

  copy(): IdMap<V> {
    const copy = new IdMap<V>();
    copy.#root = this.#root;
    copy.#shift = this.#shift;
    this.#owner = {};
    return copy;
  }

  get(key: number): V | undefined {
    if (typeof key !== 'number' || key >>> 0 !== key || key >>> this.#shift >= WIDTH) return undefined;
    let node: unknown = this.#root;
    for (let shift = this.#shift; node !== undefined && shift >= 0; shift -= BITS) {
      node = (node as Branch).slots[(key >>> shift) % WIDTH];
    }
    return node as V | undefined;
  }

  /** A value of undefined deletes the key. */
  set(key: number, value: V | undefined): void {
    if (value === undefined && this.get(key) === undefined) return;
    for (; key >>> this.#shift >= WIDTH; this.#shift += BITS) this.#root = this.#with(undefined, 0, this.#root);
    this.#root = this.#setUnder(this.#root, this.#shift, key, value);
  }

  /** The keys and their values, in ascending order. */
  entries(): [key: number, value: V][] {
    const entries: [number, V][] = [];
    const visit = (node: unknown, shift: number, key: number): void => {
      if (node === undefined) return;
      if (shift < 0) entries.push([key, node as V]);
      else for (let at = 0; at < WIDTH; at++) visit((node as Branch).slots[at], shift - BITS, key * WIDTH + at);
    };
    visit(this.#root, this.#shift, 0);
    return entries;
  }

  #setUnder(node: Branch | undefined, shift: number, key: number, value: V | undefined): Branch | undefined {
    const at = (key >>> shift) % WIDTH;
    return this.#with(
      node,
      at,
      shift === 0 ? value : this.#setUnder(node?.slots[at] as Branch, shift - BITS, key, value),
    );
  }

  /** The node with one slot replaced, or undefined if that leaves it empty. */
  #with(node: Branch | undefined, at: number, value: unknown): Branch | undefined {
    const owner = this.#owner;
    const own =
      node?.owner === owner
        ? node
        : { owner, slots: node?.slots.slice() ?? Array(WIDTH).fill(undefined), count: node?.count ?? 0 };
    own.count += Number(value !== undefined) - Number(own.slots[at] !== undefined);
    own.slots[at] = value;
    return own.count > 0 ? own : undefined;
  }
}
