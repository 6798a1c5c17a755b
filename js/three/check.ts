// Checks of arguments, and errors that name a mesh.

import { SweepcastError } from 'sweepcast/slim';
import type { Object3D } from 'three';
import { describe } from '../describe.js';
import { invalid, isRecord } from './shared/check.js';

const FLAGS = { Object3D: 'isObject3D', Camera: 'isCamera', BufferGeometry: 'isBufferGeometry' };

/** Tests three.js's flags instead of using `instanceof`, so that objects from any copy or build of three.js pass. */
export function checkKind(value: unknown, kind: keyof typeof FLAGS, name: string): void {
  if (isRecord(value) && value[FLAGS[kind]] === true) return;
  throw invalid(`${name} must be a three.js ${kind}, but is ${describe(value)}`);
}

/** Puts the name of a mesh in front of a `SweepcastError`'s message. Any other error is returned as it is. */
export function withMeshName(error: unknown, mesh: Object3D, instanceId?: number): unknown {
  if (!(error instanceof SweepcastError)) return error;
  const instance = instanceId === undefined ? '' : `, instance ${instanceId}`;
  return new SweepcastError(error.code, `${labelOf(mesh)}${instance}: ${error.message}`, { cause: error });
}

function labelOf(mesh: Object3D): string {
  const kind = 'isMesh' in mesh ? 'Mesh' : 'Object';
  if (mesh.name) return `${kind} ${JSON.stringify(mesh.name)}`;
  let named = mesh.parent;
  while (named && !named.name) named = named.parent;
  return `${kind} with id ${mesh.id}${named ? ` in ${JSON.stringify(named.name)}` : ''}`;
}
