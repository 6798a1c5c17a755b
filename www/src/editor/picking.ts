// What a click and a rectangle select. The package picks; this keeps its answers to what is drawn.

import { type Camera, type Hit, type Vec3, World } from 'sweepcast';
import { Vector3 } from 'three';
import { kindOf } from '../colliders/catalogue.ts';
import { poseOf } from '../colliders/entry.ts';
import type { Rectangle } from '../stage/pointer.ts';
import type { Member } from './live-scene.ts';

/** How far from a collider a click may be, in pixels. A finger cannot aim as finely. */
const CLICK_RADIUS = { mouse: 3, touch: 8 };

export interface Picked {
  member: Member;
  hit: Hit;
}

/** Made on first use, which is after `init`. */
let scratchWorld: World | undefined;

/** What a click or a tap aims at, as far as that is drawn. */
export function pickMember(world: World<Member>, camera: Camera, event: PointerEvent): Picked | undefined {
  const radius = CLICK_RADIUS[event.pointerType === 'touch' ? 'touch' : 'mouse'];
  const accept = ({ id, point }: Hit) => isDrawn(world.data(id) as Member, point);
  const hit = world.pick(event.clientX, event.clientY, camera, { sensors: true, radius, accept });
  return hit ? { member: world.data(hit.id) as Member, hit } : undefined;
}

/** All that a rectangle touches. A floor lies behind nearly any rectangle, so an endless one must be enclosed. */
export function pickMembers(world: World<Member>, camera: Camera, rectangle: Rectangle): Member[] {
  const touched = world.pickRect(...rectangle, camera, { sensors: true }).map((id) => world.data(id) as Member);
  return touched.filter(({ current }) => {
    const part = kindOf(current.type).drawnPart?.(current.shape, poseOf(current));
    if (!part) return true;
    scratchWorld ??= new World();
    scratchWorld.clear();
    scratchWorld.add(part);
    return scratchWorld.pickRect(...rectangle, camera, { mode: 'contain' }).length > 0;
  });
}

function isDrawn({ current }: Member, point: Vec3): boolean {
  return kindOf(current.type).isDrawnAt?.(current.shape, poseOf(current), new Vector3().copy(point)) ?? true;
}
