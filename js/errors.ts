/** Thrown for bad input, after which nothing has changed. */
export class SweepcastError extends Error {
  code: 'invalid-argument' | 'unknown-collider' | 'limit-exceeded' | 'invalid-state' | 'unsupported';

  constructor(code: SweepcastError['code'], message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.name = 'SweepcastError';
    this.code = code;
  }
}

export function invalid(message: string): SweepcastError {
  return new SweepcastError('invalid-argument', message);
}

export function wrongType(name: string, expected: string, value: unknown): SweepcastError {
  return invalid(`${name} must be ${expected}, but is ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return 'length' in value && typeof value.length === 'number' ? `a list of ${value.length}` : 'an object';
}

/** What `src/bindings/errors.rs` knows of a value that it refused. */
interface Refusal {
  problem:
    | keyof typeof RULES
    | 'no-such-vertex'
    | 'no-depth'
    | 'unknown-collider'
    | 'too-many-parts'
    | 'too-many-colliders'
    | 'too-many-pairs'
    | 'out-of-memory';
  field: string;
  within?: string;
  index?: number;
  value?: number;
}

const RULES = {
  'out-of-range': 'must be finite, and between -1e9 and 1e9',
  'not-finite': 'must be finite',
  negative: 'must not be negative',
  'not-positive': 'must be greater than zero',
  zero: 'must not have a length of zero',
  inverted: 'must not be less than min on any axis',
  'not-affine': 'must have zeros at 3, 7 and 11, and its translation at 12 to 14',
  singular: 'cannot be inverted',
  'not-bounded-convex': 'must be bounded and convex: not a plane, half-space, ray, mesh or heightfield',
  'not-sweepable': 'is only for bounded convex shapes that are not static',
  'not-radians': 'must be in radians, from 0 to π',
};

/** What three numbers of these lists make. */
const TRIPLES: Record<string, string> = { vertices: 'vertex', points: 'point', indices: 'triangle' };

function nameOf(field: string, within?: string, index?: number): string {
  const name = within ? `${within}.${field}` : field;
  if (index === undefined) return name;
  if (within === 'rays') return `rays at index ${index}: that ray's ${field}`;
  return `${name} at index ${index}${field in TRIPLES ? ` (${TRIPLES[field]} ${Math.floor(index / 3)})` : ''}`;
}

export function errorFor({ problem, field, within, index, value }: Refusal): SweepcastError {
  const name = nameOf(field, within, index);
  switch (problem) {
    case 'no-such-vertex':
      return invalid(`${name} must be less than the number of vertices, which is ${value}`);
    case 'no-depth':
      return new SweepcastError('unsupported', 'Two unbounded shapes, or two made of triangles, have no depth');
    case 'too-many-parts':
      return new SweepcastError(
        'limit-exceeded',
        `${name} is too large: a shape has at most ${value} triangles or points`,
      );
    case 'unknown-collider':
      return new SweepcastError(problem, `${name} is ${value}, and this world has no such collider`);
    case 'too-many-colliders':
      return new SweepcastError('limit-exceeded', `A world holds at most ${value} colliders`);
    case 'too-many-pairs':
      return new SweepcastError(
        'limit-exceeded',
        `The step found more than maxPairs (${value}) pairs. ` +
          'If unused colliders are parked in one place, give them `enabled: false`; otherwise raise maxPairs',
      );
    case 'out-of-memory':
      return new SweepcastError('limit-exceeded', `The module has no memory left for the ${name}`);
    default:
      return invalid(`${name} ${RULES[problem]}`);
  }
}
