import type { ColliderDesc, PickSide } from 'sweepcast';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { geometryOf } from './geometry-cache.ts';
import { visibleScale } from './models.ts';
import type { Pose, ShapeFields, ShapeKind, Triple } from './shape-kind.ts';

export type Rotation = [number, number, number, number];

/** A collider as plain data. Entries are replaced, never changed, so a history can share them. */
export interface Entry {
  readonly name: string;
  readonly type: string;
  readonly shape: ShapeFields;
  readonly position: Triple;
  readonly rotation: Rotation;
  readonly scale: Triple;
  readonly offset: Triple;
  readonly offsetRotation: Rotation;
  /** Degrees a second round its own y axis. */
  readonly spin: number;
  readonly layers: number;
  readonly mask: number;
  readonly owner: number;
  readonly static: boolean;
  readonly sensor: boolean;
  readonly enabled: boolean;
  /** Null leaves it to the package: a closed mesh is solid while it is a sensor. */
  readonly solid: boolean | null;
  readonly oneWay: Triple | null;
  readonly pickOnly: boolean;
  readonly pickLayers: number;
  readonly pickSide: PickSide;
}

/** Scene files may leave these out, so they can never change. */
export const DEFAULTS: Omit<Entry, 'name' | 'type' | 'shape'> = {
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  offset: [0, 0, 0],
  offsetRotation: [0, 0, 0, 1],
  spin: 0,
  layers: 1,
  mask: 0xffff_ffff,
  owner: 0,
  static: false,
  sensor: false,
  enabled: true,
  solid: null,
  oneWay: null,
  pickOnly: false,
  pickLayers: 0xffff_ffff,
  pickSide: 'both',
};

export function newEntry({ type, label, initial }: ShapeKind, changes?: Partial<Entry>): Entry {
  return { name: label, type, shape: initial, ...DEFAULTS, ...changes };
}

/** What the package takes. */
export function describe<T>({ name, shape, spin, ...options }: Entry): ColliderDesc<T> {
  const geometry = geometryOf(shape);
  return { ...options, ...(geometry ? { type: 'geometry', geometry } : shape) } as unknown as ColliderDesc<T>;
}

export function quaternionOf(rotation: Rotation): Quaternion {
  return new Quaternion(...rotation).normalize();
}

export function poseOf(entry: Entry): Pose {
  const position = new Vector3(...entry.position);
  const scale = visibleScale(new Vector3(...entry.scale));
  const offset = new Vector3(...entry.offset);
  const inner = new Matrix4().makeRotationFromQuaternion(quaternionOf(entry.offsetRotation)).setPosition(offset);
  const matrix = new Matrix4().compose(position, quaternionOf(entry.rotation), scale).multiply(inner);
  return { position, scale, offset, isFlattened: entry.scale.includes(0), matrix };
}

export function nameOf({ name }: Entry): string {
  return name.trim() || 'Unnamed';
}
