// The twin's queries. Each tries every collider, and does its own filtering, ordering and ties. The exact test of one
// shape, which the Rust tests check against parry, comes from a free function or from a World that holds nothing else.

import assert from 'node:assert/strict';
import { intersects, raycast, screenRay, unproject } from 'sweepcast';
import { worldOf } from '../../support/cases.mjs';
import { xyz } from '../../support/checks.mjs';

/** The shape that each shared geometry was made from. */
export const SOURCES = new WeakMap();

/** The twin shares nothing, so that it shows if one collider's change or a disposal reaches another. */
export const unshared = ({ geometry, ...rest }) => ({ ...rest, ...SOURCES.get(geometry) });

export class TwinQueries {
  colliders = new Map();

  raycastAll(origin, direction, options = {}) {
    return this.#hits(options, (collider) => raycast(collider, origin, direction, options));
  }

  raycast(origin, direction, options) {
    return this.raycastAll(origin, direction, options)[0] ?? null;
  }

  raycastMany(rays, { maxDistances, excludeOwners, ...options }) {
    const hits = Array.from({ length: rays.length / 6 }, (_, i) => {
      const [origin, direction] = [0, 3].map((at) => rays.slice(6 * i + at, 6 * i + at + 3));
      const maxDistance = Math.min(...[options.maxDistance, maxDistances?.[i]].filter((limit) => limit !== undefined));
      return this.raycastAll(origin, direction, { ...options, maxDistance }).find(
        ({ id }) => !isOwned(this.colliders.get(id), excludeOwners?.[i]),
      );
    });
    return {
      ids: Uint32Array.from(hits, (hit) => hit?.id ?? 0),
      distances: Float32Array.from(hits, (hit) => hit?.distance ?? Number.POSITIVE_INFINITY),
      normals: Float32Array.from(hits.flatMap((hit) => xyz(hit?.normal ?? [0, 0, 0]))),
    };
  }

  pickAll(x, y, camera, options = {}) {
    const { width, height } = camera.viewport;
    if (x < 0 || y < 0 || x > width || y > height) return [];
    const { origin, direction } = screenRay(x, y, camera);
    const far = unproject([x, y, camera.depth.startsWith('one') ? 0 : 1], camera);
    const length = Math.hypot(far.x - origin.x, far.y - origin.y, far.z - origin.z);
    const maxDistance = Math.min(length, options.maxDistance ?? length);
    const rules = { ...options, inside: options.inside ?? 'skip', maxDistance };
    return this.#hits(options, (collider) => {
      if (!(collider.pickLayers & (camera.layers ?? -1))) return null;
      // No ray meets only back faces.
      if (collider.pickSide === 'back')
        return alone([collider], 'pick', x, y, camera, {
          inside: rules.inside,
          backfaces: rules.backfaces,
          maxDistance,
        });
      return raycast(collider, origin, direction, {
        ...rules,
        backfaces: rules.backfaces ?? collider.pickSide === 'both',
      });
    });
  }

  pick(x, y, camera, options) {
    return this.pickAll(x, y, camera, options)[0] ?? null;
  }

  pickEvent({ clientX, clientY }, canvas, camera, options) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return this.pick(clientX - left, clientY - top, { ...camera, viewport: { width, height } }, options);
  }

  pickRect(x0, y0, x1, y1, camera, { mode, backfaces, ...filter }) {
    const corners = [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
    return this.#ids(
      filter,
      (collider) => alone([collider], 'pickRect', ...corners, camera, { mode, backfaces }).length > 0,
    );
  }

  pickPolygon(points, camera, { mode, backfaces, ...filter }) {
    return this.#ids(
      filter,
      (collider) => alone([collider], 'pickPolygon', points, camera, { mode, backfaces }).length > 0,
    );
  }

  isBlocked(from, to, options) {
    const way = xyz(to).map((end, axis) => end - xyz(from)[axis]);
    return this.raycast(from, way, { ...options, maxDistance: Math.hypot(...way) }) !== null;
  }

  overlap(described, { margin, ...filter }) {
    const shape = unshared(described);
    return this.#ids(filter, (collider) =>
      margin ? alone([collider], 'overlap', shape, { margin }).length > 0 : intersects(shape, collider),
    );
  }

  nearestMany(point, count, { maxDistance, ...filter } = {}) {
    return this.#hits(filter, (collider) => alone([collider], 'nearest', point, { maxDistance })).slice(0, count);
  }

  nearest(point, options) {
    return this.nearestMany(point, 1, options)[0] ?? null;
  }

  shapecast(shape, direction, { maxDistance, ...filter }) {
    return (
      this.#hits(filter, (collider) => alone([collider], 'shapecast', shape, direction, { maxDistance }))[0] ?? null
    );
  }

  contact(a, b) {
    const pair = [Math.min(a, b), Math.max(a, b)].map((id) => this.colliders.get(id));
    if (a === b || !pair.every(({ enabled }) => enabled)) return null;
    const contact = alone(pair, 'contact', ...(a < b ? [1, 2] : [2, 1]));
    assert.deepEqual({ pair, hasContact: contact !== null }, { pair, hasContact: intersects(...pair) });
    return contact;
  }

  distance(a, b, options) {
    const pair = [Math.min(a, b), Math.max(a, b)].map((id) => this.colliders.get(id));
    return alone(pair, 'distance', ...(a === b ? [1, 1] : a < b ? [1, 2] : [2, 1]), options);
  }

  contacts(pairs) {
    const row = (a, b) => {
      try {
        const contact = this.colliders.has(a) && this.colliders.has(b) && this.contact(a, b);
        if (contact) return [...xyz(contact.normal), contact.depth];
      } catch (error) {
        if (error.code !== 'unsupported') throw error;
      }
      return [0, 0, 0, 0];
    };
    return Float32Array.from(pairs.flatMap((a, i) => (i % 2 ? [] : row(a, pairs[i + 1]))));
  }

  debugLines(filter) {
    return Float32Array.from(this.#seen(filter).flatMap(([, collider]) => [...alone([collider], 'debugLines', {})]));
  }

  #seen({ mask = -1, exclude = [], excludeOwner, sensors = false }) {
    const excluded = typeof exclude === 'number' ? [exclude] : [...exclude];
    return [...this.colliders]
      .filter(([id, { enabled, layers }]) => enabled && layers & mask && !excluded.includes(id))
      .filter(([, collider]) => (sensors || !collider.sensor) && !isOwned(collider, excludeOwner));
  }

  #ids(filter, passes) {
    return this.#seen(filter).flatMap(([id, collider]) => (passes(collider) ? [id] : []));
  }

  #hits(filter, hitOn) {
    return this.#seen(filter)
      .map(([id, collider]) => ({ ...hitOn(collider), id }))
      .filter(({ point }) => point)
      .sort((a, b) => a.distance - b.distance);
  }
}

const isOwned = (collider, owner = 0) => owner !== 0 && collider.owner === owner;

/** Makes one call on a World of just these shapes, with nothing left for a filter to act on. */
function alone(colliders, method, ...args) {
  const world = worldOf(...colliders.map(({ layers, mask, owner, static: _, ...placed }) => placed));
  // A sensor stays one, since that may make it solid.
  const options = method === 'contact' ? [args.pop()] : [{ ...args.pop(), sensors: true }];
  try {
    return world[method](...args, ...options);
  } finally {
    world.dispose();
  }
}
