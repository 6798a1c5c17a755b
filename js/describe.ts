// Describes a refused value, for the end of an error message: "position must be …, but is <description>".

type Fields = Record<string, unknown>;

const MAX_QUOTED_LENGTH = 40;
const MAX_LISTED_KEYS = 5;

/** Objects that are often passed by mistake, and what to do about each. */
const COMMON_MISTAKES: [matches: (value: Fields) => unknown, description: string][] = [
  [isDetached, 'a typed array whose buffer has been transferred or detached'],
  [(value) => typeof value.then === 'function', 'a promise: `await` it first'],
  [(value) => value.isEuler, 'an Euler: pass `object.quaternion`, or `new Quaternion().setFromEuler(euler)`'],
  [(value) => value.isBufferAttribute, 'a BufferAttribute: pass its `array`'],
  [(value) => value.isInterleavedBufferAttribute, 'an InterleavedBufferAttribute: use `shapeOf` of "sweepcast/three"'],
  [(value) => value.isBufferGeometry, 'a three.js BufferGeometry: use `shapeOf` of "sweepcast/three"'],
  [(value) => value.isCamera, 'a three.js camera: use `cameraOf` of "sweepcast/three"'],
  [(value) => value.isObject3D, 'a three.js object: use `SceneColliders` of "sweepcast/three"'],
  [(value) => value.getViewMatrix, 'a Babylon.js camera: use `cameraOf` of "sweepcast/babylon"'],
  [(value) => value.computeWorldMatrix, 'a Babylon.js node: use `SceneColliders` of "sweepcast/babylon"'],
  [(value) => className(value).endsWith('ArrayBuffer'), 'an ArrayBuffer: pass a typed array that views it'],
];

/** `components` names the numbers that the value should have had, such as 'xyz'. */
export function describe(value: unknown, components?: string): string {
  if (typeof value !== 'object' || value === null) return describeBriefly(value);
  const fields = value as Fields;
  const mistake = commonMistake(fields);
  if (mistake) return mistake;
  if (typeof fields.length === 'number') return `a list of ${fields.length}${badItem(fields, components)}`;
  return badComponent(fields, components) ?? describeByKeys(fields);
}

export function commonMistake(value: Fields): string | undefined {
  return COMMON_MISTAKES.find(([matches]) => matches(value))?.[1];
}

/** A detached typed array has a length of 0, as an empty one has, but its methods throw. */
export function isDetached(value: unknown): boolean {
  if (!ArrayBuffer.isView(value) || (value as Uint8Array).length !== 0) return false;
  try {
    (value as Uint8Array).at(0);
    return false;
  } catch {
    return true;
  }
}

function describeBriefly(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, MAX_QUOTED_LENGTH));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? `of type ${className(value)}` : String(value);
}

function badItem(list: Fields, components = ''): string {
  if (typeof list[0] === 'object' && list[0] !== null) return ' lists or objects: flatten it into numbers';
  const index = [...components].findIndex((_, at) => typeof list[at] !== 'number');
  if (index < 0 || index >= (list.length as number)) return '';
  return ` whose item ${index} is ${describeBriefly(list[index])}`;
}

function badComponent(vector: Fields, components = ''): string | undefined {
  const wrong = [...components].filter((key) => typeof vector[key] !== 'number');
  if (wrong.length === 0 || [...components].every((key) => vector[key] === undefined)) return undefined;
  if (vector[wrong[0]] !== undefined) return `an object whose ${wrong[0]} is ${describeBriefly(vector[wrong[0]])}`;
  return `an object with no ${wrong[0]}${wrong[0] === 'w' ? ': convert Euler angles to a quaternion first' : ''}`;
}

function describeByKeys(value: Fields): string {
  const name = className(value);
  if (name !== 'Object') return `of type ${name}`;
  const keys = Object.keys(value);
  if (keys.length === 0) return 'an object with no keys';
  const listed = keys.slice(0, MAX_LISTED_KEYS).map(describeBriefly).join(', ');
  return `an object with the key${keys.length > 1 ? 's' : ''} ${listed}${keys.length > MAX_LISTED_KEYS ? ', …' : ''}`;
}

/** The name of a built-in class, such as 'Map'. It is 'Object' for any other. */
function className(value: object): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}
