// Checks of arguments, by three.js's flags and not its classes, so that any copy or build of it will do.

import { SweepcastError } from 'sweepcast/slim';
import type { Object3D } from 'three';

export function invalid(message: string): SweepcastError {
  return new SweepcastError('invalid-argument', message);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkKind(value: unknown, kind: 'Object3D' | 'Camera' | 'BufferGeometry', name: string): void {
  if (!isRecord(value) || value[`is${kind}`] !== true) throw invalid(`${name} must be a three.js ${kind}`);
}

/** The same refusal, with the mesh that it concerns in front. Any other error is left as it is. */
export function blame(error: unknown, mesh: Object3D, instanceId?: number): unknown {
  if (!(error instanceof SweepcastError)) return error;
  const instance = instanceId === undefined ? '' : `, instance ${instanceId}`;
  return new SweepcastError(error.code, `${labelOf(mesh)}${instance}: ${error.message}`, { cause: error });
}

function labelOf(mesh: Object3D): string {
  if (mesh.name) return `Mesh ${JSON.stringify(mesh.name)}`;
  let named = mesh.parent;
  while (named && !named.name) named = named.parent;
  return `Mesh with id ${mesh.id}${named ? ` in ${JSON.stringify(named.name)}` : ''}`;
}
