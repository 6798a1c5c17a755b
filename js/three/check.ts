import { describe } from '../describe.js';
import { invalid, isRecord } from '../scene/check.js';

const FLAGS = { Object3D: 'isObject3D', Camera: 'isCamera', BufferGeometry: 'isBufferGeometry' };

/** Tests three.js's flags instead of using `instanceof`, so that objects from any copy or build of three.js pass. */
export function checkKind(value: unknown, kind: keyof typeof FLAGS, name: string): void {
  if (isRecord(value) && value[FLAGS[kind]] === true) return;
  throw invalid(`${name} must be a three.js ${kind}, but is ${describe(value)}`);
}
