import { World as Core } from '#core';
import { contacts, moveMany, raycastMany } from './batches.js';
import { whole } from './check.js';
import { SweepcastError } from './errors.js';
import * as call from './generated/messages.js';
import { cellPatch, heightPatch } from './grids.js';
import { Handle } from './handle.js';
import { descriptor, distanceOptions, pickOptions, plainCamera, queryOptions, skinPose, worldOptions } from './keys.js';
import { Listeners } from './listeners.js';
import { rangesFrom } from './pick-ranges.js';
import { locatePointer } from './pointer.js';
import { checked } from './refusal.js';
import {
  checkOut,
  checkOutList,
  checkOutVector,
  toBounds,
  toContact,
  toHit,
  toHits,
  toIds,
  toMove,
  toPoint,
} from './results.js';
import { SavedState } from './saved-state.js';
import { changedShape, movesVertices } from './shape-changes.js';
import { placed } from './shapes.js';
import { SharedGeometry } from './shared-geometry.js';
import { freeRoom } from './staging.js';
import { StepBuffers } from './step-buffers.js';
import type {
  Camera,
  CellPatch,
  Collider,
  ColliderDesc,
  ColliderId,
  Contact,
  Filter,
  Gap,
  HeightPatch,
  Hit,
  Impact,
  Mat4Like,
  Move,
  MoveOptions,
  Moves,
  PickOptions,
  Placed,
  QuatLike,
  RayHits,
  RayOptions,
  RegionOptions,
  State,
  Step,
  Vec3,
  Vec3Like,
  Vec3Out,
  Viewport,
} from './types.js';
import { UserData } from './user-data.js';
import { WATCHER, type Watched } from './watcher.js';

/** A set of colliders, with their touching pairs and queries. `T` is the type of each collider's `data`. */
export class World<T = unknown> {
  readonly #handle = new Handle(Core, 'world', this);
  #data = new UserData<T>();
  #buffers = new StepBuffers();
  readonly #listeners = new Listeners();

  /**
   * An empty world. `tickRate` is 20 by default, and `maxPairs` is 2²³. A step that finds more than `maxPairs` pairs
   * throws, and keeps the previous step's pairs. `history` is how many of the last steps a query's `at` can reach, 0 by default.
   */
  constructor(options?: { tickRate?: number; maxPairs?: number; history?: number }) {
    this.#handle.initialize(() => call.configure(this.#handle, { options: worldOptions(options) }));
  }

  /** How many times a second `update` steps. */
  get tickRate(): number {
    return this.#handle.live.tick_rate();
  }

  set tickRate(rate: number) {
    call.setTickRate(this.#writable, { tickRate: rate });
  }

  /** How many steps there have been. */
  get tick(): number {
    return this.#handle.live.tick();
  }

  /** The earliest tick that a query can be asked `at`. It is null while the history is empty, as it is before the first step. */
  get oldestTick(): number | null {
    return this.#handle.live.oldest_tick() || null;
  }

  /** The number of colliders, including disabled ones. */
  get size(): number {
    return this.#handle.live.size();
  }

  /** The last step's sweep axis and number of exact tests, for display. The values may change with any release. */
  get stats(): { axis: 0 | 1 | 2; candidates: number } {
    return call.readStats(call.getStats(this.#handle)) as this['stats'];
  }

  /** Adds a collider, and returns its id. */
  add(collider: ColliderDesc<T>): ColliderId {
    const fields = placed(collider, 'collider');
    const { data } = collider;
    const id = call.add(this.#writable, { collider: fields });
    this.#data.set(id, data);
    // A grid takes less memory than its lists did on their way in.
    if (fields.type === 'heightfield' || fields.type === 'voxels') freeRoom();
    return id;
  }

  /** Removes a collider, and returns false if it was already gone. The next step ends its pairs. */
  remove(id: ColliderId): boolean {
    const { core } = this.#writable;
    if (!core?.remove(whole(id, 'id'))) return false;
    this.#data.retire(id, core, this.#listeners.running);
    return true;
  }

  /** Whether a collider has been added, and not removed. */
  has(id: ColliderId): boolean {
    return this.#handle.core?.has(whole(id, 'id')) ?? false;
  }

  /** A copy of a collider's full description. */
  get(id: ColliderId): Collider<T> {
    const collider: Record<string, unknown> = call.readCollider(call.get(this.#handle, { id }));
    if (typeof collider.geometry === 'number') {
      collider.geometry =
        SharedGeometry.withId(collider.geometry) ??
        new SharedGeometry((geometry) => checked(geometry.live.share(this.#handle.live, id)));
    }
    if (collider.pickRanges) collider.pickRanges = rangesFrom(collider.pickRanges as Uint32Array);
    const data = this.#data.get(id);
    if (data !== undefined) collider.data = data;
    return collider as Collider<T>;
  }

  /**
   * Changes the fields that are given, and keeps the others. A new `type` needs all the fields of its shape.
   * The `type` that a mesh has already keeps its `indices` if there are as many vertices as before, and `indices: null` drops them.
   * `data: undefined` clears the data.
   */
  set(id: ColliderId, changes: Partial<ColliderDesc<T>>): void {
    const fields = descriptor(changes, 'changes');
    const [hasData, { data }] = ['data' in fields, changes];
    if (movesVertices(fields, () => call.countMeshVertices(this.#handle, { id }))) {
      call.setVertices(this.#writable, { vertices: fields.vertices, changes: fields, id });
    } else {
      const shape = changedShape(fields, (withLists) => call.getShape(this.#handle, { id, withLists }));
      call.set(this.#writable, { shape, changes: fields, id });
    }
    if (hasData) this.#data.set(id, data);
  }

  /**
   * A collider's `data`, or undefined. It never throws. A removed collider keeps its data until the step after the one
   * that reports the end of its pairs, and for as long as the `history` holds it.
   */
  data(id: ColliderId): T | undefined {
    return this.#data.get(id);
  }

  /** The id of every collider, in ascending order. */
  ids(): Uint32Array {
    return call.readIds(call.getIds(this.#handle)).ids;
  }

  /** Removes every collider. The next step ends their pairs. */
  clear(): void {
    const core = this.#writable.live;
    for (const id of this.#data.ids()) this.#data.retire(id, core, this.#listeners.running);
    core.clear();
  }

  /**
   * Frees the world's memory now, and is safe to call again. So that clean-up code can run in any order, `remove` and
   * `has` then return false, `data` returns undefined, and a listener can still be stopped. All other calls throw. The
   * garbage collector frees an unreferenced world, if the host has `FinalizationRegistry`.
   */
  dispose(): void {
    this.#refuseInListener('dispose');
    this.#writable.dispose();
    freeRoom();
    this.#data = new UserData();
    this.#buffers = new StepBuffers();
    this.#listeners.clear();
  }

  /** A collider's position. */
  getPosition<V extends Vec3Out = Vec3>(id: ColliderId, out?: V): NoInfer<V> {
    checkOutVector(out);
    return toPoint(call.getPosition(this.#handle, { id }), out);
  }

  /** A collider's tight world-space AABB. It is infinite where the shape is unbounded. */
  bounds<V extends Vec3Out = Vec3>(id: ColliderId, out?: { min: V; max: V }): NoInfer<{ min: V; max: V }> {
    checkOut(out);
    return toBounds(call.getBounds(this.#handle, { id }), out);
  }

  /** Moves a collider. It keeps its rotation or its scale if that is left out. */
  setTransform(id: ColliderId, position: Vec3Like, rotation?: QuatLike, scale?: Vec3Like | number): void {
    call.setTransform(this.#writable, { position, rotation, scale, id });
  }

  /** Places a collider by its world matrix. */
  setMatrix(id: ColliderId, worldMatrix: Mat4Like): void {
    call.setMatrix(this.#writable, { worldMatrix, id });
  }

  /**
   * Moves many colliders. For each id there are 3 numbers of position, 4 of rotation and 3 of scale. The arrays may be
   * longer than needed. A row whose id is 0 is skipped, and if an id is repeated, its last row counts.
   */
  setTransforms(
    ids: ArrayLike<number>,
    positions: ArrayLike<number>,
    rotations?: ArrayLike<number>,
    scales?: ArrayLike<number>,
  ): void {
    call.setTransforms(this.#writable, { ids, positions, rotations, scales });
  }

  /**
   * Places many colliders by their world matrices: 16 numbers for each id, as in an instanced mesh. The rules for ids
   * and lengths are those of `setTransforms`.
   */
  setMatrices(ids: ArrayLike<number>, matrices: ArrayLike<number>): void {
    call.setMatrices(this.#writable, { ids, matrices });
  }

  /**
   * Poses a `skin`. `bones` has 16 numbers for each bone: a matrix from the rest pose to the collider's own space. `morphs`
   * has a weight for each morph target. What is left out is kept, and either list may be longer than needed.
   */
  setSkinPose(id: ColliderId, pose: { bones?: ArrayLike<number>; morphs?: ArrayLike<number> }): void {
    call.setSkinPose(this.#writable, { pose: skinPose(pose), id });
  }

  /**
   * Replaces a rectangle of a heightfield's samples, or of the holes between them. Other colliders of the same geometry, and
   * saved states, keep what they had.
   */
  setHeights(id: ColliderId, patch: HeightPatch): void {
    call.setHeights(this.#writable, { patch: heightPatch(patch), id });
  }

  /** Fills or empties a block of `voxels`. Other colliders of the same geometry, and saved states, keep what they had. */
  setCells(id: ColliderId, patch: CellPatch): void {
    call.setCells(this.#writable, { patch: cellPatch(patch), id });
  }

  /** Finds the pairs that touch now. */
  step(): Step {
    this.#refuseInListener('step');
    call.runStep(this.#writable);
    return this.#finishStep();
  }

  /**
   * Adds a frame's seconds to the clock, and steps once if a tick is due, to within a millionth of a tick. Otherwise it
   * returns null. The clock keeps the remainder, and drops any whole ticks that were missed.
   */
  update(seconds: number): Step | null {
    this.#refuseInListener('update');
    return call.update(this.#writable, { seconds }) && this.#finishStep();
  }

  /**
   * Adds a listener, and returns a function that removes it. Listeners run at the end of a step, with all `end` events
   * before all `begin` events. A listener may make any call but `step`, `update`, `save`, `load` and `dispose`, and may
   * be given an id that an earlier listener removed. If one throws, the others still run and the step still counts, and
   * then the step throws that error.
   */
  on(event: 'begin' | 'end', listener: (a: ColliderId, b: ColliderId) => void): () => void {
    // This throws if the world has been disposed.
    this.#handle.live;
    return this.#listeners.add(event, listener);
  }

  /** The nearest hit of a ray. A tie goes to the lower id. */
  raycast(origin: Vec3Like, direction: Vec3Like, options?: RayOptions, out?: Hit): Hit | null {
    checkOut(out);
    const fields = options === undefined ? undefined : queryOptions(options);
    return toHit(call.raycast(this.#handle, { origin, direction, options: fields }), out);
  }

  /** One hit for each collider that a ray hits, nearest first. */
  raycastAll(origin: Vec3Like, direction: Vec3Like, options?: RayOptions): Hit[] {
    return toHits(call.raycastAll(this.#handle, { origin, direction, options: queryOptions(options) }));
  }

  /** Whether anything lies between two points: a line of sight. It stops at the first thing that it finds. */
  isBlocked(from: Vec3Like, to: Vec3Like, options?: Omit<RayOptions, 'maxDistance'>): boolean {
    return call.isBlocked(this.#handle, {
      from,
      to,
      options: options === undefined ? undefined : queryOptions(options),
    });
  }

  /**
   * The nearest collider under a screen point, between the near and far planes. A point outside the viewport misses.
   */
  pick(x: number, y: number, camera: Camera, options?: PickOptions, out?: Hit): Hit | null {
    checkOut(out);
    return toHit(call.pick(this.#handle, { x, y, camera: plainCamera(camera), options: pickOptions(options) }), out);
  }

  /** One hit for each collider under a screen point, between the near and far planes, nearest first. With a `radius`, they come in the order of its ranks. */
  pickAll(x: number, y: number, camera: Camera, options?: PickOptions): Hit[] {
    return toHits(call.pickAll(this.#handle, { x, y, camera: plainCamera(camera), options: pickOptions(options) }));
  }

  /**
   * Picks under a pointer event, wherever and however the page shows the canvas now. Under pointer lock it picks the middle of the viewport. If the camera has a viewport, that is in CSS
   * pixels from the top left of the canvas's content box.
   */
  pickEvent(
    event: { clientX: number; clientY: number },
    canvas: { getBoundingClientRect(): object },
    camera: Omit<Camera, 'viewport'> & { viewport?: Viewport },
    options?: PickOptions,
  ): Hit | null {
    const pointer = locatePointer(event, canvas, camera);
    return this.pick(pointer.x, pointer.y, pointer.camera, options);
  }

  /**
   * Casts many rays, of 6 numbers each: the origin and the direction. `maxDistances` and `excludeOwners` hold one value
   * for each ray, and apply in addition to `maxDistance` and `excludeOwner`. The arrays of `out` may be longer than
   * needed.
   */
  raycastMany(
    rays: ArrayLike<number>,
    options?: RayOptions & { maxDistances?: ArrayLike<number>; excludeOwners?: ArrayLike<number> },
    out?: RayHits,
  ): RayHits {
    return raycastMany(this.#handle, rays, options, out);
  }

  /**
   * The colliders that touch a shape. A positive `margin` also includes colliders within that distance. A negative one
   * leaves out colliders that penetrate no deeper than that, such as a flush neighbour.
   */
  overlap(shape: Placed, options?: Filter & { margin?: number }, out?: ColliderId[]): ColliderId[] {
    checkOutList(out);
    return toIds(call.overlap(this.#handle, { shape: placed(shape, 'shape'), options: queryOptions(options) }), out);
  }

  /**
   * The collider nearest to a point. If the point is inside it, the distance is 0 and the normal is the shortest way
   * out.
   */
  nearest(point: Vec3Like, options?: Filter & { maxDistance?: number }, out?: Hit): Hit | null {
    checkOut(out);
    return toHit(call.nearest(this.#handle, { point, options: queryOptions(options) }), out);
  }

  /** Up to `count` colliders, nearest first. The hits that are already in `out` are reused. */
  nearestMany(point: Vec3Like, count: number, options?: Filter & { maxDistance?: number }, out?: Hit[]): Hit[] {
    checkOutList(out);
    return toHits(call.nearestMany(this.#handle, { point, count, options: queryOptions(options) }), out);
  }

  /**
   * Sweeps a bounded convex shape along a direction. The hit's distance is how far the shape travelled. A collider that
   * it touches at the start is not a hit if the shape moves along it or away from it.
   */
  shapecast(shape: Placed, direction: Vec3Like, options?: Filter & { maxDistance?: number }, out?: Hit): Hit | null {
    checkOut(out);
    const request = { shape: placed(shape, 'shape'), direction, options: queryOptions(options) };
    return toHit(call.shapecast(this.#handle, request), out);
  }

  /**
   * The colliders inside a screen rectangle, tested by their exact shapes, including occluded ones. The corners may
   * come in any order, and `mode` is `'touch'` by default. The rectangle is clipped to the viewport. Pass the whole
   * viewport for frustum culling. A collider that is made of triangles must show the camera its `pickSide` there.
   */
  pickRect(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    camera: Camera,
    options?: RegionOptions,
    out?: ColliderId[],
  ): ColliderId[] {
    checkOutList(out);
    return toIds(
      call.pickRect(this.#handle, { x0, y0, x1, y1, camera: plainCamera(camera), options: pickOptions(options) }),
      out,
    );
  }

  /**
   * A lasso: `pickRect` for a polygon of x, y pairs, which need not be convex. Where it crosses itself, the even-odd rule
   * holds.
   */
  pickPolygon(points: ArrayLike<number>, camera: Camera, options?: RegionOptions, out?: ColliderId[]): ColliderId[] {
    checkOutList(out);
    return toIds(
      call.pickPolygon(this.#handle, { points, camera: plainCamera(camera), options: pickOptions(options) }),
      out,
    );
  }

  /**
   * The contact of two colliders that touch now, whatever their layers and owners, or else null. It throws
   * `unsupported` for two unbounded shapes, or two made only of triangles or voxels: those can pair, but have no penetration depth.
   */
  contact(a: ColliderId, b: ColliderId, out?: Contact): Contact | null {
    checkOut(out);
    return toContact(call.getContact(this.#handle, { a, b }), out);
  }

  /**
   * The contacts of a flat list of pairs, such as a step's: a normal and a depth, 4 numbers for each pair. They are
   * zeros if the pair has no contact or no depth, or if a collider is gone. `out` may be longer than needed.
   */
  contacts(pairs: ArrayLike<number>, out?: Float32Array): Float32Array {
    return contacts(this.#handle, pairs, out);
  }

  /**
   * The gap between two bounded colliders, whatever their layers and owners. It is null if that is more than `maxDistance`, or
   * if either is disabled or empty. It throws `unsupported` for a plane, a half-space or a ray.
   */
  distance(a: ColliderId, b: ColliderId, options?: { maxDistance?: number }): Gap | null {
    const reply = call.getDistance(this.#handle, { a, b, options: distanceOptions(options) });
    return reply && call.readGap(reply);
  }

  /**
   * Where a pair with a swept collider first touched during the last step, even if either collider has since been moved
   * or removed. It is null for any other two ids.
   */
  impact(a: ColliderId, b: ColliderId): Impact | null {
    const reply = call.getImpact(this.#handle, { a, b });
    return reply && call.readImpact(reply);
  }

  /** Moves a collider without sweeping it, and clears the ground that `move` last left it on. */
  teleport(id: ColliderId, position: Vec3Like): void {
    call.teleport(this.#writable, { position, id });
    (this as Watched)[WATCHER]?.onMove(id);
  }

  /**
   * Moves a character: a bounded convex collider. It is first carried by its ground, and pushed by what has come into it.
   * Then it moves as far as it can, sliding along what it hits.
   */
  move(id: ColliderId, displacement: Vec3Like, options?: MoveOptions, out?: Partial<Move>): Move {
    checkOut(out);
    const reply = call.moveAndSlide(this.#writable, { displacement, options: queryOptions(options), id });
    (this as Watched)[WATCHER]?.onMove(id);
    return toMove(reply, out);
  }

  /**
   * The same as `move` for each id in turn, to the bit, with 3 numbers of displacement for each. A row whose id is 0 is
   * skipped. If any row is refused, nothing moves. `displacements` and the arrays of `out` may be longer than needed.
   */
  moveMany(ids: ArrayLike<number>, displacements: ArrayLike<number>, options?: MoveOptions, out?: Moves): Moves {
    const moves = moveMany(this.#writable, ids, displacements, options, out);
    const watcher = (this as Watched)[WATCHER];
    for (let i = 0; watcher && i < ids.length; i++) watcher.onMove(ids[i]);
    return moves;
  }

  /**
   * Subtracts `origin` from every position, to keep float32 precise in a large world. Nothing counts as having moved, so
   * nothing is swept, carried or pushed.
   */
  shiftOrigin(origin: Vec3Like): void {
    call.shiftOrigin(this.#writable, { origin });
  }

  /**
   * Takes a snapshot for rollback, of the colliders, ids, pairs and clock. Geometry and `data` are shared, not copied.
   * If you pass an earlier state, it is overwritten and returned, which reuses its memory.
   */
  save(reuse?: State): State {
    this.#refuseInListener('save');
    const [core, state] = [this.#handle.live, reuse === undefined ? new SavedState() : reuse];
    const saved = SavedState.open(state, 'reuse');
    if (reuse) checked(core.save_into(saved.handle.live));
    else saved.handle.initialize(() => checked(core.save_new(saved.handle.live)));
    saved.data.copyFrom(this.#data);
    saved.token = {};
    (this as Watched)[WATCHER]?.onSave(saved.token);
    return state;
  }

  /** Restores a state, which any world may have saved. It keeps the listeners and `maxPairs`, and fires no events. The history loses its later ticks, or all of them unless the state is an earlier one of this world. */
  load(state: State): void {
    this.#refuseInListener('load');
    const saved = SavedState.open(state, 'state');
    checked(this.#writable.live.load(saved.handle.live));
    this.#data.copyFrom(saved.data);
    (this as Watched)[WATCHER]?.onLoad(saved.token);
  }

  /** Wireframes of the colliders that pass a filter, as line segments in world space, of 6 numbers each. */
  debugLines(options?: Filter): Float32Array {
    return call.readFloats(call.debugLines(this.#handle, { options: queryOptions(options) })).floats;
  }

  /** The handle, for a call that changes the world. */
  get #writable(): Handle<Core> {
    if (this.#handle.locks === 0) return this.#handle;
    throw new SweepcastError('invalid-state', 'The world cannot be changed from `where` or `accept`');
  }

  #refuseInListener(name: string): void {
    if (this.#listeners.running) throw new SweepcastError('invalid-state', `${name} cannot be called from a listener`);
  }

  #finishStep(): Step {
    const step = this.#buffers.read();
    this.#data.afterStep(this.#handle.live);
    try {
      this.#listeners.run(step);
    } finally {
      this.#data.afterListeners();
    }
    return step;
  }
}
