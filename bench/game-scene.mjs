// A seeded game in a real level. Every frame is recorded before the race, so that no contender's code runs between the
// turns, and no contender's answers change what happens next.

import { Mesh, Quaternion, Vector3 } from 'three';
import { MeshSurfaceSampler } from 'three/addons/math/MeshSurfaceSampler.js';
import { init, World } from '../dist/index.js';
import { BULLET_RADIUS, CAPSULE, CAPSULE_CENTRE, COUNTS } from './game/rules.mjs';
import { random } from './scenes.mjs';
import { GAIT } from './walkers.mjs';

/**
 * @import { BufferGeometry } from 'three'
 * @import { Frame, Game, Hull, Prop, Shape } from './game/rules.mjs'
 *
 * @typedef {object} Director What lays the game out and plays it.
 * @property {World} world Holds the level, the props and the guides.
 * @property {() => number} next
 * @property {() => Vector3} anyFloor
 *
 * @typedef {ReturnType<typeof addMover>} Mover
 */

await init();

const FRAME = 1 / 60;
/** In metres a second. */
const [SLOWEST, FASTEST, FALL_SPEED, BULLET_SPEED] = [1.5, 5, 6, 120];
/** For each frame. */
const TURN_CHANCE = 0.01;
const BULLET_FRAMES = 30;
/** The level's layer. Everything else is on the default one. */
const LEVEL = 2;
const [HULL_POINTS, HULL_RADIUS, HULL_KINDS] = [16, 0.45, 4];
/** Shots start outside the shooter, so no contender needs a filter to leave the shooter out. */
const [MUZZLE_HEIGHT, MUZZLE_REACH, MAX_PITCH] = [1.3, 0.45, 0.15];
const UP = new Vector3(0, 1, 0);
const LOOKS = [UP, ...[0, 1, 2, 3, 4, 5].map((i) => new Vector3(Math.cos(i), 0, Math.sin(i)))];

/**
 * A character controller steers each mover by a guide that is slimmer than its collider. Movers therefore press into
 * walls, props and each other by a few centimetres, as in a physics engine, and pass through nothing.
 * @satisfies {Record<string, import('../dist/index.js').Placed>}
 */
const GUIDES = {
  capsule: {
    type: 'capsule',
    radius: CAPSULE.radius - 0.05,
    length: CAPSULE.length + 0.1,
    offset: [0, CAPSULE_CENTRE, 0],
  },
  hull: { type: 'sphere', radius: HULL_RADIUS - 0.1 },
};

/** @type {(next: () => number, low: number, high: number) => number} */
const between = (next, low, high) => low + (high - low) * next();

/** @param {() => number} next */
const anyAngle = (next) => 2 * Math.PI * next();

/** @type {(height: number, angle: number) => Vector3} */
const onUnitSphere = (height, angle) => new Vector3().setFromSphericalCoords(1, Math.acos(height), angle);

/**
 * The points lie on a sphere, so that each is a vertex of the hull.
 * @param {() => number} next
 * @param {number} radius
 * @returns {Hull}
 */
function rock(next, radius) {
  const points = new Float32Array(3 * HULL_POINTS);
  for (let i = 0; i < HULL_POINTS; i++) {
    const [height, angle] = [(2 * i + 1) / HULL_POINTS - 1, 2.4 * i + next()];
    onUnitSphere(height, angle)
      .multiplyScalar(radius)
      .toArray(points, 3 * i);
  }
  return { type: 'convex', points };
}

/**
 * Crates, rocks, barrels and posts, each with the height of its centre above the floor.
 * @param {() => number} next
 * @returns {{ shape: Shape, lift: number }[]}
 */
function propKinds(next) {
  return [0.3, 0.45, 0.6].flatMap((width) => [
    { shape: { type: 'box', size: [width, width, width] }, lift: width / 2 },
    { shape: rock(next, width / 2), lift: 0.45 * width },
    { shape: { type: 'cylinder', radius: width / 2, height: 1.5 * width }, lift: 0.75 * width },
    { shape: { type: 'capsule', radius: width / 4, length: 2.5 * width }, lift: 1.5 * width },
  ]);
}

/**
 * Whether a point sees no back face. Floors run on under walls, and Jolt's step ignores a triangle from behind.
 * @param {World} world
 * @param {Vector3} point
 */
function isInTheOpen(world, point) {
  return LOOKS.every((direction) => {
    const [any, front] = [true, false].map((backfaces) => world.raycast(point, direction, { backfaces, mask: LEVEL }));
    return any?.distance === front?.distance;
  });
}

/**
 * Returns a function that draws a point from the level's floors, evenly by area.
 * @param {BufferGeometry} geometry
 * @param {() => number} next
 */
function floorsOf(geometry, next) {
  // The sampler's declared type lacks the way to seed it.
  const sampler = Object.assign(new MeshSurfaceSampler(new Mesh(geometry)), { randomFunction: next }).build();
  return () => {
    const [point, normal] = [new Vector3(), new Vector3()];
    do sampler.sample(point, normal);
    while (normal.y < 0.9);
    return point;
  };
}

/**
 * A position, some height above a floor, at which a shape is clear of everything.
 * @param {Director} director
 * @param {import('../dist/index.js').Placed} shape
 * @param {number} lift
 */
function clearPlace({ world, anyFloor }, shape, lift) {
  for (;;) {
    const floor = anyFloor();
    const position = floor.clone().addScaledVector(UP, lift + GAIT.skin);
    const isClear = world.overlap({ ...shape, position }).length === 0;
    if (isClear && isInTheOpen(world, floor.addScaledVector(UP, MUZZLE_HEIGHT))) return position;
  }
}

/**
 * @param {Director} director
 * @param {{ shape: Shape, lift: number }} kind
 * @returns {Prop}
 */
function addProp(director, { shape, lift }) {
  const rotation = new Quaternion().setFromAxisAngle(UP, anyAngle(director.next));
  const position = clearPlace(director, { ...shape, rotation }, lift);
  director.world.add({ ...shape, position, rotation, static: true });
  return { shape, position: position.toArray(), rotation: [rotation.x, rotation.y, rotation.z, rotation.w] };
}

/**
 * @param {Director} director
 * @param {import('../dist/index.js').Placed} guide
 * @param {number} lift
 */
function addMover(director, guide, lift) {
  const { world, next } = director;
  const position = clearPlace(director, guide, lift);
  return {
    id: world.add({ ...guide, position }),
    position,
    heading: anyAngle(next),
    speed: between(next, SLOWEST, FASTEST),
    axis: onUnitSphere(between(next, -1, 1), anyAngle(next)),
  };
}

/**
 * Moves on by one frame. A mover turns at random, and whenever it is held up or comes to a drop.
 * @param {Director} director
 * @param {Mover} mover
 */
function walk({ world, next }, mover) {
  const stride = onUnitSphere(0, mover.heading).multiplyScalar(mover.speed * FRAME);
  const { position, grounded } = world.move(mover.id, { ...stride, y: -FALL_SPEED * FRAME }, GAIT);
  const isHeldUp = mover.position.distanceTo(position) < stride.length() / 2;
  if (grounded) mover.position.copy(position);
  else world.teleport(mover.id, mover.position);
  if (!grounded || isHeldUp || next() < TURN_CHANCE) mover.heading = anyAngle(next);
}

/**
 * A shot from one of the shooters, roughly the way that it faces.
 * @param {() => number} next
 * @param {Mover[]} shooters
 */
function anyShot(next, shooters) {
  const { position, heading } = shooters[Math.floor(next() * shooters.length)];
  const direction = onUnitSphere(between(next, -MAX_PITCH, MAX_PITCH), heading);
  const origin = position.clone().addScaledVector(UP, MUZZLE_HEIGHT).addScaledVector(direction, MUZZLE_REACH);
  return { origin, direction };
}

/**
 * Returns a function that flies a bullet for one frame. One that has hit something, or flown too long, is fired anew.
 * @param {Director} director
 * @param {Mover[]} shooters
 */
function bullet({ world, next }, shooters) {
  const maxDistance = BULLET_SPEED * FRAME;
  let [shot, framesLeft] = [anyShot(next, shooters), 0];
  return () => {
    const isNew = framesLeft === 0;
    if (isNew) [shot, framesLeft] = [anyShot(next, shooters), BULLET_FRAMES];
    const start = shot.origin.clone();
    const hit = world.shapecast({ type: 'sphere', radius: BULLET_RADIUS, position: start }, shot.direction, {
      maxDistance,
    });
    framesLeft = hit ? 0 : framesLeft - 1;
    return { isNew, start, end: shot.origin.addScaledVector(shot.direction, maxDistance) };
  };
}

/** @param {(Vector3 | Quaternion)[]} values */
const flatten = (values) => Float32Array.from(values.flatMap((value) => [...value]));

/**
 * @param {Director} director
 * @param {number} count
 * @returns {Frame[]}
 */
function recordFrames(director, count) {
  const capsules = Array.from({ length: COUNTS.capsules }, () => addMover(director, GUIDES.capsule, 0));
  const hulls = Array.from({ length: COUNTS.hulls }, () => addMover(director, GUIDES.hull, GUIDES.hull.radius));
  const bullets = Array.from({ length: COUNTS.bullets }, () => bullet(director, capsules));
  return Array.from({ length: count }, (_, frame) => {
    for (const mover of [...capsules, ...hulls]) walk(director, mover);
    const flights = bullets.map((fly) => fly());
    const shots = Array.from({ length: COUNTS.rays }, () => anyShot(director.next, capsules));
    const turned = (/** @type {Mover} */ { axis, speed }) =>
      new Quaternion().setFromAxisAngle(axis, (frame * FRAME * speed) / HULL_RADIUS);
    return {
      feet: flatten(capsules.map(({ position }) => position)),
      hullPositions: flatten(hulls.map(({ position }) => position)),
      hullRotations: flatten(hulls.map(turned)),
      bulletStarts: flatten(flights.map(({ start }) => start)),
      bulletEnds: flatten(flights.map(({ end }) => end)),
      fired: flights.flatMap(({ isNew }, i) => (isNew ? [i] : [])),
      rays: flatten(shots.flatMap(({ origin, direction }) => [origin, direction])),
    };
  });
}

/**
 * @param {BufferGeometry} geometry The level, indexed and in metres.
 * @param {number} frameCount
 * @returns {Game}
 */
export function recordGame(geometry, frameCount) {
  const level = {
    vertices: Float32Array.from(geometry.attributes.position.array),
    indices: Uint32Array.from(geometry.index?.array ?? []),
  };
  const [world, next] = [new World(), random(1)];
  world.add({ type: 'mesh', ...level, static: true, layers: LEVEL });
  const director = { world, next, anyFloor: floorsOf(geometry, next) };
  const [kinds, rocks] = [propKinds(next), Array.from({ length: HULL_KINDS }, () => rock(next, HULL_RADIUS))];
  const props = Array.from({ length: COUNTS.props }, (_, i) => addProp(director, kinds[i % kinds.length]));
  const hulls = Array.from({ length: COUNTS.hulls }, (_, i) => rocks[i % rocks.length]);
  const frames = recordFrames(director, frameCount);
  world.dispose();
  return { level, props, hulls, frames };
}
