// What a click and a rectangle select. The package picks; this keeps its answers to what is drawn.

import { type Camera, closestPoint, contains, type Hit, screenRay, World } from 'sweepcast';
import { Ray, Vector3 } from 'three';
import { kindOf } from '../colliders/catalogue.ts';
import { describe, poseOf } from '../colliders/entry.ts';
import type { Rectangle } from '../stage/pointer.ts';
import type { Member } from './live-scene.ts';

/** The side of the square that a click tries, in pixels. A finger cannot aim as finely. */
const CLICK_SQUARE = { mouse: 6, touch: 16 };

type Mode = 'touch' | 'contain';

export interface Picked {
  member: Member;
  /** None if the click was only near it. */
  hit?: Hit;
}

/** Made on first use, which is after `init`. */
let scratchWorld: World | undefined;

/** The nearest collider under the pointer, or else near it. A line that is near it wins over what lies behind. */
export function pickMember(world: World<Member>, camera: Camera, event: PointerEvent): Picked | undefined {
  const { clientX: x, clientY: y } = event;
  const hits = world.pickAll(x, y, camera, { sensors: true });
  const direct = hits.map((hit) => ({ hit, member: world.data(hit.id) as Member })).find(isDrawn);

  const half = CLICK_SQUARE[event.pointerType === 'touch' ? 'touch' : 'mouse'] / 2;
  const { origin, direction } = screenRay(x, y, camera);
  const ray = new Ray(new Vector3().copy(origin), new Vector3().copy(direction));
  const [nearby] = membersIn(world, camera, [x - half, y - half, x + half, y + half], 'touch')
    .filter(({ entry }) => !direct || kindOf(entry.type).line)
    .map((member) => ({ member, distance: distanceAlong(ray, member) }))
    // A solid that the camera is in is not drawn, and is near every click.
    .filter(({ member, distance }) => distance > 0 || kindOf(member.entry.type).drawnPart)
    .sort((a, b) => a.distance - b.distance);
  return nearby && nearby.distance <= (direct?.hit.distance ?? Infinity) ? { member: nearby.member } : direct;
}

/** All that a rectangle touches. A floor lies behind nearly any rectangle, so an endless one must be enclosed. */
export function pickMembers(world: World<Member>, camera: Camera, rectangle: Rectangle): Member[] {
  return membersIn(world, camera, rectangle, 'contain');
}

/** `mode` is for the drawn part of a shape that is larger than its picture. */
function membersIn(world: World<Member>, camera: Camera, rectangle: Rectangle, mode: Mode): Member[] {
  const touched = world.pickRect(...rectangle, camera, { sensors: true }).map((id) => world.data(id) as Member);
  return touched.filter(({ current }) => {
    const part = kindOf(current.type).drawnPart?.(current.shape, poseOf(current));
    if (!part) return true;
    scratchWorld ??= new World();
    scratchWorld.clear();
    scratchWorld.add(part);
    return scratchWorld.pickRect(...rectangle, camera, { mode }).length > 0;
  });
}

function isDrawn({ hit, member: { current } }: Required<Picked>): boolean {
  return kindOf(current.type).isDrawnAt?.(current.shape, poseOf(current), new Vector3().copy(hit.point)) ?? true;
}

/** Where the ray passes a line. For any other shape, how near that comes to the ray's start. */
function distanceAlong(ray: Ray, { current }: Member): number {
  const line = kindOf(current.type).line?.(current.shape, poseOf(current));
  const shape = describe(current);
  if (!line) return contains(shape, ray.origin) ? 0 : ray.origin.distanceTo(closestPoint(shape, ray.origin));
  const passing = new Vector3();
  ray.distanceSqToSegment(line.start, line.end, passing);
  return ray.origin.distanceTo(passing);
}
