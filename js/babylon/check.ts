import { describe } from '../describe.js';
import { invalid, isRecord } from '../scene/check.js';

/** A method that only each kind of object has. */
const METHODS = { Scene: 'getMeshByName', Node: 'computeWorldMatrix', Camera: 'setCameraRigMode' };

/** Does not use `instanceof`, so that objects from any copy or build of Babylon.js pass. */
export function isKind(value: unknown, kind: keyof typeof METHODS): boolean {
  return isRecord(value) && typeof value[METHODS[kind]] === 'function';
}

export function checkKind(value: unknown, kinds: (keyof typeof METHODS)[], name: string): void {
  if (kinds.some((kind) => isKind(value, kind))) return;
  throw invalid(`${name} must be a Babylon.js ${kinds.join(' or ')}, but is ${describe(value)}`);
}
