// Where the gizmo's handle stands for a selection, and what dragging it does to each collider.

import type { Object3D } from 'three';
import { Vector3 } from 'three';
import type { TransformControlsMode } from 'three/addons/controls/TransformControls.js';
import { DEFAULTS, type Entry, quaternionOf } from '../colliders/entry.ts';
import { allRounded } from '../ui/format.ts';
import type { Member } from './live-scene.ts';

type Change = (entry: Entry) => Partial<Entry>;

/** On the one collider, or in the middle of several. */
export function placeHandle({ position, quaternion, scale }: Object3D, entries: Entry[]): void {
  const pose = entries.length === 1 ? entries[0] : DEFAULTS;
  position.copy(middleOf(entries));
  quaternion.copy(quaternionOf(pose.rotation));
  scale.fromArray(pose.scale);
}

/** One collider takes the handle's own pose. */
export function dragOfOne(
  { position, quaternion, scale }: Object3D,
  mode: TransformControlsMode,
  { spun }: Member,
): Change {
  const changes = {
    translate: { position: allRounded(position.toArray(), 3) },
    rotate: { rotation: allRounded(quaternion.clone().multiply(spun.invert()).toArray(), 6) },
    scale: { scale: allRounded(scale.toArray(), 3) },
  };
  return () => changes[mode];
}

/** Several move as one body, from where they stood before the drag. They scale evenly, or turned ones would shear. */
export function dragOfMany(
  { position, quaternion, scale }: Object3D,
  mode: TransformControlsMode,
  before: Entry[],
): Change {
  const middle = middleOf(before);
  const travel = new Vector3(...allRounded(position.clone().sub(middle).toArray(), 3));
  const [factor] = scale.toArray().sort((a, b) => Math.abs(b - 1) - Math.abs(a - 1));
  return (entry) => {
    const arm = new Vector3(...entry.position).sub(middle).multiplyScalar(factor).applyQuaternion(quaternion);
    const changes = {
      translate: {},
      rotate: { rotation: allRounded(quaternionOf(entry.rotation).premultiply(quaternion).toArray(), 6) },
      scale: { scale: allRounded(new Vector3(...entry.scale).multiplyScalar(factor).toArray(), 6) },
    };
    return { position: allRounded(arm.add(middle).add(travel).toArray(), 6), ...changes[mode] };
  };
}

function middleOf(entries: Entry[]): Vector3 {
  return entries
    .reduce((sum, { position }) => sum.add(new Vector3(...position)), new Vector3())
    .divideScalar(entries.length);
}
