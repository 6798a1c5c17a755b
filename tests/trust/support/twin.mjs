// A brute-force World with the same interface: a map of descriptors, and every test run on everything.
// This is the half that changes and steps; the queries are in twin-queries.mjs.

import assert from 'node:assert/strict';
import { intersects } from 'sweepcast';
import { worldOf } from '../../support/cases.mjs';
import { xyz } from '../../support/checks.mjs';
import { copyOf, impactOf, isConvex, isHidden, reversed, UNFIT } from './twin-motion.mjs';
import { SOURCES, TwinQueries, unshared } from './twin-queries.mjs';

const SHAPE_KEYS = [
  ...['radius', 'size', 'min', 'max', 'normal', 'distance', 'start', 'end', 'origin', 'direction', 'length', 'height'],
  ...[
    'rounding',
    'holes',
    'counts',
    'cells',
    'cellSize',
    'parts',
    'points',
    'vertices',
    'indices',
    'clockwise',
    'heights',
    'rows',
    'columns',
    'joints',
    'weights',
    'morphs',
    'geometry',
  ],
];
const DEFAULTS = {
  pickLayers: -1,
  pickOnly: false,
  pickSide: 'both',
  position: [0, 0, 0],
  layers: 1,
  mask: -1,
  owner: 0,
  static: false,
  sensor: false,
  enabled: true,
};

/** What the twin throws where a World refuses a step. */
export const TOO_MANY_PAIRS = 'too many pairs';

export class Twin extends TwinQueries {
  tickRate = 20;
  #lastId = 0;
  #elapsed = 0;
  #pairs = [];
  #listeners = [];
  #steps = 0;
  /** For removed colliders: their data, and the step that forgets it. */
  #remembered = new Map();
  /** While listeners run: the data of what they have removed. */
  #inEvents;
  /** Where each swept collider's line began, and unless it has been restarted, how the collider was then. */
  #starts = new Map();
  #impacts = new Map();
  #walkers = new Map();

  constructor(maxPairs) {
    super();
    this.maxPairs = maxPairs;
  }

  get size() {
    return this.colliders.size;
  }

  add(collider) {
    this.set(this.#lastId + 1, collider);
    return ++this.#lastId;
  }

  remove(id) {
    if (this.has(id) && this.#pairs.some((pair) => pair.includes(id))) {
      this.#remembered.set(id, { data: this.data(id), until: this.#steps + 2 });
    }
    if (this.has(id)) this.#inEvents?.set(id, this.data(id));
    return this.colliders.delete(id);
  }

  has(id) {
    return this.colliders.has(id);
  }

  /** The model's calls give a whole shape with every type, and both a rotation and a scale after a matrix. */
  set(id, described) {
    const changes = unshared(described);
    const before = this.colliders.get(id) ?? DEFAULTS;
    const next = { ...before };
    if (changes.type) for (const key of SHAPE_KEYS) delete next[key];
    if (changes.rotation || changes.scale !== undefined) delete next.matrix;
    if (changes.matrix) next.position = [...changes.matrix].slice(12, 15);
    const given = Object.entries(changes).filter(([key, value]) => value !== undefined || key === 'data');
    Object.assign(next, Object.fromEntries(given));
    // This throws for a mesh that is open and `solid`.
    if (next.solid) intersects(next, next);
    if (next.swept && (next.static || !isConvex(next))) throw UNFIT;
    this.colliders.set(id, next);
    if (!before.swept || isHidden(before)) this.#starts.set(id, { position: next.position });
  }

  teleport(id, position) {
    this.set(id, { position });
    this.#starts.set(id, { position });
    this.#walkers.delete(id);
  }

  setSkinPose(id, pose) {
    const world = worldOf(this.colliders.get(id));
    world.setSkinPose(1, pose);
    const shape = { type: 'geometry', geometry: world.get(1).geometry };
    world.dispose();
    SOURCES.set(shape.geometry, shape);
    this.set(id, shape);
  }

  setHeights(id, { row, column, rows, columns, heights, holes }) {
    const field = this.colliders.get(id);
    const patched = (all, list, width, fullWidth) => {
      const result = [...all];
      for (const [at, value] of list.entries())
        result[(row + Math.floor(at / width)) * fullWidth + column + (at % width)] = value;
      return result;
    };
    const oldHoles = field.holes ?? Array((field.rows - 1) * (field.columns - 1)).fill(0);
    assert.equal(heights.length, rows * columns);
    this.set(id, {
      heights: patched(field.heights, heights, columns, field.columns),
      holes: patched(oldHoles, holes, columns - 1, field.columns - 1),
    });
  }

  setCells(id, { from: [x, y, z], cells: value }) {
    const { counts, cells } = this.colliders.get(id);
    this.set(id, { cells: [...cells].with(x + counts[0] * (y + counts[1] * z), value) });
  }

  shiftOrigin(origin) {
    const shifted = (position) => xyz(position).map((value, axis) => Math.fround(value) - origin[axis]);
    for (const map of [this.colliders, this.#starts]) {
      for (const [id, entry] of map) map.set(id, { ...entry, position: shifted(entry.position) });
    }
    for (const [pair, impact] of this.#impacts) {
      const [x, y, z] = xyz(impact?.point ?? origin).map((value, axis) => value - origin[axis]);
      this.#impacts.set(pair, impact && { ...impact, point: { x, y, z } });
    }
  }

  moveMany(ids, displacements, options) {
    const world = copyOf(this.colliders);
    try {
      const moves = world.moveMany(ids, displacements, options);
      for (const [row, id] of ids.entries())
        if (id) this.endMove(id, [...moves.positions.subarray(3 * row, 3 * row + 3)]);
      return moves;
    } finally {
      world.dispose();
    }
  }

  endMove(id, position) {
    this.teleport(id, position);
    this.#walkers.set(id, true);
  }

  /** The colliders that may remember a move. */
  walkers() {
    return [...this.#walkers.keys()].filter((id) => this.has(id));
  }

  /** As if it had just been put in its place. */
  move(id, displacement, options) {
    if (!isConvex(this.colliders.get(id))) throw UNFIT;
    const world = copyOf(this.colliders);
    const move = world.move(id, displacement, options);
    world.dispose();
    this.endMove(id, move.position);
    return move;
  }

  impact(a, b) {
    const impact = this.#impacts.get(`${Math.min(a, b)}-${Math.max(a, b)}`) ?? null;
    return impact && a > b ? reversed(impact) : impact;
  }

  data(id) {
    if (this.#inEvents?.has(id)) return this.#inEvents.get(id);
    const remembered = this.#remembered.get(id);
    return remembered && this.#steps < remembered.until ? remembered.data : this.colliders.get(id)?.data;
  }

  ids() {
    return Uint32Array.from(this.colliders.keys());
  }

  clear() {
    for (const id of this.ids()) this.remove(id);
  }

  getPosition(id) {
    const [x, y, z] = xyz(this.colliders.get(id).position).map((value) => Math.fround(value) + 0);
    return { x, y, z };
  }

  setTransform(id, position, rotation, scale) {
    this.set(id, { position, rotation, scale });
  }

  setMatrix(id, matrix) {
    this.set(id, { matrix });
  }

  setTransforms(ids, positions, rotations, scales) {
    for (const [i, id] of [...ids].entries()) {
      const row = (list, width) => list?.slice(width * i, width * (i + 1));
      if (id !== 0) this.setTransform(id, row(positions, 3), row(rotations, 4), row(scales, 3));
    }
  }

  setMatrices(ids, matrices) {
    for (const [i, id] of [...ids].entries()) if (id !== 0) this.setMatrix(id, matrices.slice(16 * i, 16 * (i + 1)));
  }

  step() {
    const before = this.#pairs;
    const ids = [...this.colliders.keys()];
    const impacts = new Map();
    const pairs = ids
      .flatMap((a, i) => ids.slice(i + 1).map((b) => [a, b]))
      .filter((pair) => this.#pairUp(pair, impacts));
    if (pairs.length > this.maxPairs) throw TOO_MANY_PAIRS;
    this.#impacts = impacts;
    for (const [id, collider] of this.colliders) this.#starts.set(id, collider);
    const without = (list, other) => list.filter(([a, b]) => !other.some((pair) => pair[0] === a && pair[1] === b));
    const [began, ended] = [without(pairs, before), without(before, pairs)];
    this.#pairs = pairs;
    this.#steps++;
    this.#tell([...ended.map((pair) => ['end', pair]), ...began.map((pair) => ['begin', pair])]);
    return {
      pairs: Uint32Array.from(pairs.flat()),
      began: Uint32Array.from(began.flat()),
      ended: Uint32Array.from(ended.flat()),
    };
  }

  update(seconds) {
    const before = this.#elapsed;
    this.#elapsed += seconds;
    const ticks = Math.floor(this.#elapsed * this.tickRate + 1e-6);
    if (ticks < 1) return null;
    this.#elapsed -= ticks / this.tickRate;
    try {
      return this.step();
    } catch (error) {
      if (error === TOO_MANY_PAIRS) this.#elapsed = before;
      throw error;
    }
  }

  save() {
    const maps = [this.colliders, this.#remembered, this.#starts, this.#impacts, this.#walkers].map((map) => [...map]);
    return { maps, rest: [this.tickRate, this.#lastId, this.#elapsed, this.#pairs, this.#steps] };
  }

  load({ maps, rest }) {
    [this.colliders, this.#remembered, this.#starts, this.#impacts, this.#walkers] = maps.map(
      (entries) => new Map(entries),
    );
    [this.tickRate, this.#lastId, this.#elapsed, this.#pairs, this.#steps] = rest;
  }

  on(event, listener) {
    const entry = { event, listener };
    this.#listeners.push(entry);
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  #pairUp(pair, impacts) {
    const [a, b] = pair.map((id) => this.colliders.get(id));
    if (!mayPair(a, b)) return false;
    if (!a.swept && !b.swept) return intersects(a, b);
    const impact = impactOf(
      ...[a, b].map((one, i) => [one, one.swept ? this.#starts.get(pair[i]) : { position: one.position }]),
    );
    impacts.set(pair.join('-'), impact);
    assert.ok(impact || !intersects(a, b), 'a swept collider pairs with what it ends on');
    return impact !== null;
  }

  #tell(events) {
    const errors = [];
    const listeners = [...this.#listeners];
    this.#inEvents = new Map();
    for (const [event, pair] of events) {
      for (const entry of listeners.filter((entry) => entry.event === event)) {
        try {
          if (this.#listeners.includes(entry)) entry.listener(...pair);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    this.#inEvents = undefined;
    if (errors.length > 0) throw errors[0];
  }
}

export function mayPair(a, b) {
  const allowed = a.enabled && b.enabled && !(a.static && b.static) && a.layers & b.mask && b.layers & a.mask;
  return Boolean(allowed) && (a.owner === 0 || a.owner !== b.owner);
}
