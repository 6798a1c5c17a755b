// Trees of arguments, whose values are marked with what the contract allows in their place.

class Marked {
  constructor(value, traits) {
    this.value = value;
    this.traits = traits;
  }
}

const mark = (trait) => (inner) =>
  inner instanceof Marked ? new Marked(inner.value, [...inner.traits, trait]) : new Marked(inner, [trait]);

/** May be undefined. */
export const optional = mark('optional');
/** May be null. */
export const nullable = mark('nullable');
/** Must be a whole number. */
export const whole = mark('whole');
/** May be 1e39. */
export const float64 = mark('float64');
/** May be infinite too. */
export const unbounded = (value) => float64(mark('unbounded')(value));
/** An object that must have no keys but the known ones. */
export const strict = mark('strict');
/** A list that may have any number of rows. */
export const anyLength = mark('anyLength');
/** An `out`: what it holds is overwritten, whatever that is. */
export const overwritten = mark('overwritten');

export const allOptional = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, optional(value)]));

const unmarked = (node) => (node instanceof Marked ? node.value : node);
const isBranch = (value) => Array.isArray(value) || value?.constructor === Object;

/** A fresh copy, without the marks. */
export function plain(node) {
  const value = unmarked(node);
  if (!isBranch(value)) return value;
  if (Array.isArray(value)) return value.map(plain);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
}

/** Each place in the tree that holds a value, at any depth. */
export function* placesIn(node, above = []) {
  if (!isBranch(unmarked(node)) || node.traits?.includes('overwritten')) return;
  for (const [key, inner] of Object.entries(unmarked(node))) {
    const path = [...above, key];
    yield { path, value: plain(inner), is: (trait) => inner instanceof Marked && inner.traits.includes(trait) };
    yield* placesIn(inner, path);
  }
}

/** A plain copy in which one place has this `value`, or this `get`. */
export function altered(tree, path, descriptor) {
  const copy = plain(tree);
  const parent = path.slice(0, -1).reduce((branch, key) => branch[key], copy);
  Object.defineProperty(parent, path.at(-1), { enumerable: true, configurable: true, ...descriptor });
  return copy;
}
