// What must hold for any two shapes: tiny, huge or both, far from the origin, touching, coincident, parallel or flat.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, intersects, raycast } from 'sweepcast';
import { Quaternion, Vector3 } from 'three';
import { worldOf } from '../support/cases.mjs';
import { near } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import { overlapping, touchingPair } from './support/hard-pairs.mjs';
import { SURFACES } from './support/hard-shapes.mjs';
import { sized } from './support/length.mjs';

const PAIRS = sized(2000, 100_000);

/** `check` returns false for a pair that the property says nothing of. */
function property(name, check) {
  test(name, (t) => {
    let cases = 0;
    for (let seed = 1; seed <= PAIRS; seed++) {
      const random = seeded(seed);
      const pair = touchingPair(random);
      try {
        if (check(pair, random) !== false) cases += pair.frames.length;
      } catch (cause) {
        throw new Error(`seed ${seed}, ${pair.a.type} and ${pair.b.type}: ${cause.message}`, { cause });
      }
    }
    t.diagnostic(`${cases} cases`);
    assert.ok(cases > PAIRS);
  });
}

function ask(bodies, question) {
  const world = worldOf(...bodies.map(({ collider }) => collider));
  try {
    return question(world);
  } finally {
    world.dispose();
  }
}

/** In either order, and in a step. */
function touch(a, b) {
  const verdict = intersects(a.collider, b.collider);
  assert.equal(intersects(b.collider, a.collider), verdict, 'the order matters');
  assert.equal(
    ask([a, b], (world) => world.step().pairs.length > 0),
    verdict,
    'a step disagrees',
  );
  return verdict;
}

const contactOf = (a, b) => ask([a, b], (world) => world.contact(1, 2));
const seen = (motion, ...bodies) => bodies.map((body) => motion.body(body));
const stored = (position) => new Vector3(...position.toArray().map(Math.fround));
const distance = (from, to) => new Vector3().copy(from).distanceTo(to);

/**
 * A surface is left by the side that the centre is on. That says little of a segment that skims it, or of a shape with
 * its centre in it, so those are measured against each triangle.
 */
function partsToMeasure(target, { type, position }, slack) {
  if (!SURFACES.includes(target.type)) return [target];
  const hasNoSide = type === 'segment' || distance(position, closestPoint(target.collider, position)) <= slack;
  return hasNoSide ? target.triangles : [target];
}

/** Casts origin at origin. It may miss only what it would be no depth into there. */
function castAt(target, moving, slack) {
  // Between the positions as they are stored, since a small shape far away is finer than their rounding.
  const direction = stored(target.position).sub(stored(moving.position)).normalize();
  const hit = ask([target], (world) => world.shapecast(moving.collider, direction));
  if (!hit) return assert.ok(contactOf(target, moving.with({ position: target.position })).depth <= slack, 'it misses');
  const moved = moving.shifted(direction, hit.distance);
  assert.ok(
    ask([target], (world) => world.overlap(moved.collider, { margin: slack }).length),
    'it stops short',
  );
  for (const part of partsToMeasure(target, moved, slack))
    assert.ok((contactOf(part, moved)?.depth ?? 0) <= slack, 'it goes too far');
  // The more a cast grazes, the farther a small error takes it.
  return { distance: hit.distance, doubt: slack / -direction.dot(hit.normal) };
}

function checkSameWay(one, other) {
  if (one && other) near(one.distance, other.distance, Math.max(one.doubt, other.doubt));
}

property(
  'shapes that just touch do so in every frame, and a little farther apart in none',
  ({ a, b, normal, frames }) => {
    for (const { motion, slack } of frames) {
      assert.ok(touch(...seen(motion, a, b)), 'they should touch');
      assert.ok(!touch(...seen(motion, a, b.shifted(normal, slack))), 'they should be apart');
    }
  },
);

/**
 * The way out of a surface jumps where a shape's centre crosses it, and where a shape lies exactly along a row of its
 * peaks. Rounding decides such ties, so a surface is moved off them.
 */
function nudged(body, { leastSize }, random) {
  if (!SURFACES.includes(body.type)) return body;
  const tilt = new Quaternion(...random.vector(-0.05, 0.05), 1).normalize();
  const rotation = body.isFlat ? body.rotation : tilt.multiply(body.rotation);
  return body.with({ rotation }).shifted(new Vector3(...random.vector(-1, 1)), 0.1 * leastSize);
}

property('a depth is the same in either order and in every frame', (pair, random) => {
  const bodies = overlapping(random, pair);
  const surfaces = bodies.filter(({ type }) => SURFACES.includes(type)).length;
  if (surfaces === 2) return false;
  const [a, b] = surfaces === 1 ? bodies.map((body) => nudged(body, pair, random)) : bodies;
  const depth = contactOf(a, b)?.depth;
  if (surfaces === 1 && depth === undefined) return false;
  const keepsSide = ({ slack }) => surfaces === 0 || slack < 1e-4 * pair.leastSize;
  for (const { motion, slack } of pair.frames.filter(keepsSide)) {
    const [one, other] = seen(motion, a, b);
    for (const contact of [contactOf(one, other), contactOf(other, one)]) near(contact.depth, depth, slack);
  }
});

property("a contact's push parts two convex shapes, and no shorter push along it does", (pair, random) => {
  if (!pair.a.isConvex || !pair.b.isConvex) return false;
  const bodies = random.chance(0.2) ? [pair.a, pair.b] : overlapping(random, pair);
  for (const { motion, slack } of pair.frames) {
    const [a, b] = seen(motion, ...bodies);
    const { depth, pointA, pointB, ...contact } = contactOf(a, b);
    const normal = new Vector3().copy(contact.normal);
    near(normal.length(), 1, 1e-9);
    near(a.farthest(normal).sub(b.farthest(normal.clone().negate())).dot(normal), depth, slack);
    assert.ok(!touch(a, b.shifted(normal, depth + slack)), 'the push should part them');
    assert.ok(touch(a, b.shifted(normal, Math.max(depth - slack, 0))), 'a shorter push should not');
    near(distance(pointA, closestPoint(a.collider, pointA)), 0, slack);
    near(distance(pointB, closestPoint(b.collider, pointB)), 0, slack);
  }
});

property('a closest point is contained, and as far away in every frame', ({ a, b, size, frames }, random) => {
  const away = new Vector3(...random.vector(-1, 1)).multiplyScalar(random.pick([0, 1e-3 * size, size, 1e5]));
  const point = away.add(random.pick([a.position, b.position]));
  const options = { surface: random.chance(0.5) };
  const expected = distance(point, closestPoint(a.collider, point, options));
  for (const { motion, slack } of frames) {
    const [{ collider }, from] = [motion.body(a), motion.point(point)];
    const closest = closestPoint(collider, from, options);
    assert.ok(contains(collider, closest), 'it should be contained');
    // A plane or a ray tips as its rotation is rounded.
    near(distance(from, closest), expected, slack + 1e-6 * point.length());
  }
});

property('a cast ends just touching, after the same way in every frame and in either order', (pair) => {
  if (!pair.b.isConvex) return false;
  const lead = pair.size + 8 * Math.max(...pair.frames.map(({ slack }) => slack));
  let first;
  for (const frame of pair.frames) {
    const slack = frame.slack + 1e-6 * lead;
    const [a, b] = seen(frame.motion, pair.a, pair.b.shifted(pair.normal, lead));
    const hit = castAt(a, b, slack);
    first ??= hit;
    if (a.isConvex) for (const other of [first, castAt(b, a, slack)]) checkSameWay(hit, other);
  }
});

property('a ray at a shape hits a point of it in every frame', ({ a, normal, size, frames }) => {
  for (const { motion, slack } of frames) {
    const [body, origin] = [motion.body(a), motion.point(normal.clone().multiplyScalar(3 * size))];
    const direction = stored(body.position).sub(origin).normalize();
    const hit = raycast(body.collider, origin, direction);
    // It may pass in the very plane of a flat surface.
    const isEdgeOn = a.isFlat && Math.abs(new Vector3(0, 1, 0).applyQuaternion(body.rotation).dot(direction)) < 1e-6;
    if (!hit && (SURFACES.includes(a.type) || isEdgeOn)) return false;
    assert.ok(contains(body.collider, hit.point), 'the point should be on the shape');
    near(distance(hit.point, origin.addScaledVector(direction, hit.distance)), 0, slack);
  }
});
