// What a click, a rectangle and a lasso select. The package picks; this keeps its answers to what is drawn.

import { type Camera, type Hit, type Vec3, World } from 'sweepcast';
import { Vector3 } from 'three';
import { kindOf } from '../colliders/catalogue.ts';
import { poseOf } from '../colliders/entry.ts';
import type { Region } from '../stage/marquee.ts';
import type { Member } from './live-scene.ts';

/** How far from a collider a click may be, in pixels. A finger cannot aim as finely. */
const CLICK_RADIUS = { mouse: 3, touch: 8 };
const SNAP_RADIUS = { mouse: 10, touch: 20 };

export interface Picked {
  member: Member;
  hit: Hit;
}

/** Made on first use, which is after `init`. */
let scratchWorld: World | undefined;

/** What a click or a tap aims at, as far as that is drawn. With `snap`, it goes to a vertex or an edge that is near. */
export function pickMember(
  world: World<Member>,
  camera: Camera,
  { clientX, clientY, pointerType }: PointerEvent,
  snap?: 'both',
): Picked | undefined {
  const radius = (snap ? SNAP_RADIUS : CLICK_RADIUS)[pointerType === 'touch' ? 'touch' : 'mouse'];
  const accept = ({ id, point }: Hit) => isDrawn(world.data(id) as Member, point);
  const hit = world.pick(clientX, clientY, camera, { sensors: true, radius, snap, accept });
  return hit ? { member: world.data(hit.id) as Member, hit } : undefined;
}

/** All that a region touches. A floor lies behind nearly any region, so an endless one must be enclosed. */
export function pickMembers(world: World<Member>, camera: Camera, region: Region): Member[] {
  // A lasso that has only just begun has no third corner.
  if (region.length < 6) return [];
  const touched = world.pickPolygon(region, camera, { sensors: true }).map((id) => world.data(id) as Member);
  return touched.filter(({ current }) => {
    const part = kindOf(current.type).drawnPart?.(current.shape, poseOf(current));
    if (!part) return true;
    scratchWorld ??= new World();
    scratchWorld.clear();
    scratchWorld.add(part);
    return scratchWorld.pickPolygon(region, camera, { mode: 'contain' }).length > 0;
  });
}

function isDrawn({ current }: Member, point: Vec3): boolean {
  return kindOf(current.type).isDrawnAt?.(current.shape, poseOf(current), new Vector3().copy(point)) ?? true;
}
