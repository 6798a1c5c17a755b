import { Call, type World as Core } from '#core';
import { contacts, raycastMany, stageTransforms } from './batches.js';
import { number, or, record, whole } from './check.js';
import { newCore } from './core.js';
import { descriptor, writeDescriptor } from './descriptors.js';
import { stageRay, stageTransform } from './direct.js';
import { SweepcastError } from './errors.js';
import { Listeners } from './listeners.js';
import { begin, type Message } from './message.js';
import { locatePointer } from './pointer.js';
import {
  queryOptions,
  writeFilter,
  writeMove,
  writeNearest,
  writeOverlap,
  writePick,
  writeRay,
  writeScreenPoint,
  writeSelection,
  writeShapecast,
} from './queries.js';
import { checked, checkedOrFreed } from './refusal.js';
import {
  checkOut,
  checkOutList,
  readBounds,
  readContact,
  readFirstHit,
  readHit,
  readHits,
  readIds,
  readImpact,
  readMove,
  readVec3,
} from './results.js';
import { SavedState } from './saved-state.js';
import { changedShape } from './shapes.js';
import { SharedGeometry } from './shared-geometry.js';
import { freeRoom, reply } from './staging.js';
import { StepBuffers } from './step-buffers.js';
import type {
  Camera,
  Collider,
  ColliderDesc,
  ColliderId,
  Contact,
  Filter,
  Hit,
  Impact,
  Mat4Like,
  Move,
  MoveOptions,
  Placed,
  QuatLike,
  RayHits,
  RayOptions,
  State,
  Step,
  Vec3,
  Vec3Like,
  Viewport,
} from './types.js';
import { UserData } from './user-data.js';
import { WATCHER, type Watched } from './watcher.js';

const OPTION_KEYS = new Set(['tickRate', 'maxPairs']);

/** Colliders, who touches whom, and what a ray hits. `T` is the type of each collider's `data`. */
export class World<T = unknown> {
  /** Undefined once disposed. */
  #core: Core | undefined;
  #data = new UserData<T>();
  #buffers = new StepBuffers();
  readonly #listeners = new Listeners();

  /** An empty world, with 20 ticks a second. A step past `maxPairs` (2²³) throws, and keeps the last step's pairs. */
  constructor(options?: { tickRate?: number; maxPairs?: number }) {
    const { tickRate, maxPairs } = record(or(options, {}), 'options', OPTION_KEYS);
    const rate = number(or(tickRate, 20), 'tickRate');
    this.#core = newCore(whole(or(maxPairs, 2 ** 23), 'maxPairs'), this);
    checkedOrFreed(this.#core.setTickRate(rate), this.#core);
  }

  /** How many times a second `update` steps. */
  get tickRate(): number {
    return this.#live().tickRate();
  }

  set tickRate(rate: number) {
    checked(this.#live().setTickRate(number(rate, 'tickRate')));
  }

  /** How many colliders there are, disabled ones included. */
  get size(): number {
    return this.#live().size();
  }

  /** The last step's sweep axis and count of exact tests, for display. The values may change with any release. */
  get stats(): { axis: 0 | 1 | 2; candidates: number } {
    return this.#live().stats();
  }

  /** Adds a collider, and returns its id. */
  add(collider: ColliderDesc<T>): ColliderId {
    const fields = descriptor(collider, 'collider');
    const { data } = collider;
    const id = this.#send(Call.Add, writeDescriptor(begin(), fields, fields));
    this.#data.set(id, data);
    return id;
  }

  /** Removes a collider; the next step ends its pairs. False if it was already gone. */
  remove(id: ColliderId): boolean {
    if (!this.#core?.remove(whole(id, 'id'))) return false;
    this.#data.retire(id, this.#core, this.#listeners.running);
    return true;
  }

  /** Whether a collider has been added, and not removed. */
  has(id: ColliderId): boolean {
    return this.#core?.has(whole(id, 'id')) ?? false;
  }

  /** A copy of all that describes a collider. */
  get(id: ColliderId): Collider<T> {
    const core = this.#live();
    const collider = checked(core.get(whole(id, 'id'), false));
    collider.geometry &&=
      SharedGeometry.at(collider.geometry) ?? new SharedGeometry((shared) => shared.share(core, id));
    const data = this.#data.get(id);
    if (data !== undefined) collider.data = data;
    return collider;
  }

  /** Changes the fields given and keeps the rest. A new `type` needs its whole shape; undefined `data` clears that. */
  set(id: ColliderId, changes: Partial<ColliderDesc<T>>): void {
    const fields = descriptor(changes, 'changes');
    const [hasData, { data }] = ['data' in fields, changes];
    const shape = changedShape(fields, (asDescribed) => checked(this.#live().get(whole(id, 'id'), asDescribed)));
    this.#send(Call.Set, writeDescriptor(begin(), fields, shape), whole(id, 'id'));
    if (hasData) this.#data.set(id, data);
  }

  /** A collider's `data`. Never throws. One removed from the last step's pairs answers until the step after its ends. */
  data(id: ColliderId): T | undefined {
    return this.#data.get(id);
  }

  /** Every collider's id, ascending. */
  ids(): Uint32Array {
    return checked(this.#live().ids());
  }

  /** Removes every collider. The next step ends their pairs. */
  clear(): void {
    const core = this.#live();
    for (const id of this.#data.ids()) this.#data.retire(id, core, this.#listeners.running);
    core.clear();
  }

  /**
   * Frees the memory now; safe to repeat. Afterwards `remove` and `has` return false and stopping a listener is safe,
   * as clean-up code needs; other calls but `data` throw. A world that is simply dropped is freed by the garbage
   * collector.
   */
  dispose(): void {
    this.#refuseInListener('dispose');
    this.#core?.free();
    this.#core = undefined;
    freeRoom();
    this.#data = new UserData();
    this.#buffers = new StepBuffers();
    this.#listeners.clear();
  }

  /** Where a collider is. */
  getPosition<V extends Vec3 = Vec3>(id: ColliderId, out?: V): NoInfer<V> {
    checkOut(out);
    this.#call(Call.Position, whole(id, 'id'));
    return readVec3(reply(), 0, out);
  }

  /** The box along the world's axes that just holds a collider. It is infinite where a shape has no end. */
  bounds(id: ColliderId, out?: { min: Vec3; max: Vec3 }): { min: Vec3; max: Vec3 } {
    checkOut(out);
    this.#call(Call.Bounds, whole(id, 'id'));
    return readBounds(reply(), out);
  }

  /** Moves a collider. What is left out is kept. */
  setTransform(id: ColliderId, position: Vec3Like, rotation?: QuatLike, scale?: Vec3Like | number): void {
    stageTransform(position, rotation, scale);
    checked(this.#live().setTransform(whole(id, 'id'), rotation !== undefined, scale !== undefined));
  }

  /** Places a collider by its world matrix. */
  setMatrix(id: ColliderId, worldMatrix: Mat4Like): void {
    this.#send(Call.SetMatrix, begin().matrix(worldMatrix, 'worldMatrix'), whole(id, 'id'));
  }

  /** Moves many: 3, 4 and 3 numbers for each id. The arrays may be longer than needed; an id of 0 is skipped. */
  setTransforms(
    ids: ArrayLike<number>,
    positions: ArrayLike<number>,
    rotations?: ArrayLike<number>,
    scales?: ArrayLike<number>,
  ): void {
    const rows = stageTransforms(ids, positions, rotations, scales);
    this.#call(Call.SetTransforms, rows, (rotations === undefined ? 0 : 1) | (scales === undefined ? 0 : 2));
  }

  /** Places many: 16 numbers for each id, as in an instanced mesh. */
  setMatrices(ids: ArrayLike<number>, matrices: ArrayLike<number>): void {
    const message = begin();
    const rows = message.ids(ids, 'ids');
    message.floats(matrices, 16 * rows, 'matrices');
    this.#send(Call.SetMatrices, message, rows);
  }

  /** Finds the touching pairs now. */
  step(): Step {
    this.#refuseInListener('step');
    this.#call(Call.Step);
    return this.#finishStep();
  }

  /**
   * Adds the frame's seconds to the clock, and steps once if a tick is due, to within a millionth of a tick.
   * The remainder is kept; whole missed ticks are dropped.
   */
  update(seconds: number): Step | null {
    this.#refuseInListener('update');
    return checked(this.#live().update(number(seconds, 'seconds'))) ? this.#finishStep() : null;
  }

  /**
   * Listeners run at the end of a step, ends before begins. They may use all but `step`, `update`, `save`, `load` and
   * `dispose`, and may be given an id that an earlier listener removed. If one throws, the rest still run, the step
   * stands, and then it throws that error. Returns the way to stop listening.
   */
  on(event: 'begin' | 'end', listener: (a: ColliderId, b: ColliderId) => void): () => void {
    this.#live();
    return this.#listeners.add(event, listener);
  }

  /** The nearest hit. A tie goes to the lower id. */
  raycast(origin: Vec3Like, direction: Vec3Like, options?: RayOptions, out?: Hit): Hit | null {
    checkOut(out);
    const hasOptions = stageRay(origin, direction, options);
    return checked(this.#live().raycast(hasOptions)) ? readHit(reply(), 0, out) : null;
  }

  /** One hit for each collider, nearest first. */
  raycastAll(origin: Vec3Like, direction: Vec3Like, options?: RayOptions): Hit[] {
    return readHits(this.#send(Call.RaycastAll, writeRay(begin(), origin, direction, options)));
  }

  /** The nearest collider between the near and far planes. A point outside the viewport misses. */
  pick(x: number, y: number, camera: Camera, options?: RayOptions, out?: Hit): Hit | null {
    checkOut(out);
    return this.#send(Call.Pick, writePick(begin(), x, y, camera, options)) ? readHit(reply(), 0, out) : null;
  }

  /** One hit for each collider between the near and far planes, nearest first. */
  pickAll(x: number, y: number, camera: Camera, options?: RayOptions): Hit[] {
    return readHits(this.#send(Call.PickAll, writePick(begin(), x, y, camera, options)));
  }

  /** Picks under a pointer, on the canvas as shown now. A viewport is in CSS pixels from its content's top left. */
  pickEvent(
    event: { clientX: number; clientY: number },
    canvas: { getBoundingClientRect(): object },
    camera: Omit<Camera, 'viewport'> & { viewport?: Viewport },
    options?: RayOptions,
  ): Hit | null {
    const pointer = locatePointer(event, canvas, camera);
    return this.pick(pointer.x, pointer.y, pointer.camera, options);
  }

  /**
   * Casts rays of 6 numbers each: origin, direction. The two lists hold one value for each ray, and apply as well as
   * `maxDistance` and `excludeOwner`. The arrays of `out` may be longer than needed.
   */
  raycastMany(
    rays: ArrayLike<number>,
    options?: RayOptions & { maxDistances?: ArrayLike<number>; excludeOwners?: ArrayLike<number> },
    out?: RayHits,
  ): RayHits {
    return raycastMany(this.#send, rays, options, out);
  }

  /**
   * The colliders that touch a shape. A positive margin adds what is that near; a negative one leaves out what is in no
   * deeper, such as a flush neighbour.
   */
  overlap(shape: Placed, options?: Filter & { margin?: number }, out?: ColliderId[]): ColliderId[] {
    checkOutList(out);
    return readIds(this.#send(Call.Overlap, writeOverlap(begin(), shape, options)), out);
  }

  /** The collider nearest to a point. One that holds the point is at 0, and its normal is the shortest way out. */
  nearest(point: Vec3Like, options?: Filter & { maxDistance?: number }, out?: Hit): Hit | null {
    checkOut(out);
    return readFirstHit(this.#send(Call.Nearest, writeNearest(begin(), point, options), 1), out);
  }

  /** Up to `count` colliders, nearest first. The hits already in `out` are filled again. */
  nearestMany(point: Vec3Like, count: number, options?: Filter & { maxDistance?: number }, out?: Hit[]): Hit[] {
    checkOutList(out);
    return readHits(this.#send(Call.Nearest, writeNearest(begin(), point, options), whole(count, 'count')), out);
  }

  /** Moves any bounded convex shape; the distance is its travel. Touching while moving along or away is a miss. */
  shapecast(shape: Placed, direction: Vec3Like, options?: Filter & { maxDistance?: number }, out?: Hit): Hit | null {
    checkOut(out);
    return this.#send(Call.Shapecast, writeShapecast(begin(), shape, direction, options))
      ? readHit(reply(), 0, out)
      : null;
  }

  /**
   * The colliders behind a rectangle, by their exact shapes, occluded ones included. The corners may come in any order,
   * and the mode is `touch` by default. The rectangle ends at the viewport's edges, and the whole of it culls a frustum.
   */
  pickRect(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    camera: Camera,
    options?: Filter & { mode?: 'touch' | 'contain' },
    out?: ColliderId[],
  ): ColliderId[] {
    checkOutList(out);
    const corners = writeScreenPoint(writeScreenPoint(begin(), x0, y0, 'x0', 'y0'), x1, y1, 'x1', 'y1');
    return readIds(this.#send(Call.PickRect, writeSelection(corners, camera, options)), out);
  }

  /**
   * Null unless the two touch now, whatever their layers and owners. Throws `unsupported` for two unbounded shapes, or
   * two made of triangles: they pair, but have no depth.
   */
  contact(a: ColliderId, b: ColliderId, out?: Contact): Contact | null {
    checkOut(out);
    return this.#call(Call.Contact, whole(a, 'a'), whole(b, 'b')) ? readContact(reply(), out) : null;
  }

  /**
   * For flat pairs such as a step's: normal and depth, 4 numbers each. Zeros where there is no contact or no depth, or
   * an id is gone. `out` may be longer than needed.
   */
  contacts(pairs: ArrayLike<number>, out?: Float32Array): Float32Array {
    return contacts(this.#send, pairs, out);
  }

  /**
   * Where a pair with a swept collider first touched during the last step, even if either has since been moved or
   * removed. Null for any other two ids.
   */
  impact(a: ColliderId, b: ColliderId): Impact | null {
    return this.#call(Call.Impact, whole(a, 'a'), whole(b, 'b')) ? readImpact(reply()) : null;
  }

  /** Moves a collider without sweeping, and off its last ground. */
  teleport(id: ColliderId, position: Vec3Like): void {
    this.#send(Call.Teleport, begin().vec3(position, 'position'), whole(id, 'id'));
  }

  /** Pushes a bounded convex collider out of what it could pair with, then moves it as far as it can go, sliding. */
  move(id: ColliderId, displacement: Vec3Like, options?: MoveOptions, out?: Move): Move {
    checkOut(out);
    return readMove(this.#send(Call.Move, writeMove(begin(), displacement, options), whole(id, 'id')), out);
  }

  /**
   * For rollback. Holds the colliders, ids, pairs and clock, and shares geometry and `data`. Given an earlier state, it
   * overwrites and returns that, and so uses its memory again.
   */
  save(reuse?: State): State {
    this.#refuseInListener('save');
    const [core, state] = [this.#live(), reuse === undefined ? new SavedState() : reuse];
    const saved = SavedState.open(state, 'reuse');
    checkedOrFreed(saved.core.copyFrom(core, false), reuse ? undefined : saved.core);
    saved.data.copyFrom(this.#data);
    saved.token = {};
    (this as Watched)[WATCHER]?.onSave(saved.token);
    return state;
  }

  /** Goes back to a state, which any world may have saved. Keeps the listeners and `maxPairs`, and fires no event. */
  load(state: State): void {
    this.#refuseInListener('load');
    const saved = SavedState.open(state, 'state');
    checked(this.#live().copyFrom(saved.core, true));
    this.#data.copyFrom(saved.data);
    (this as Watched)[WATCHER]?.onLoad(saved.token);
  }

  /** Wireframes of the colliders that a query with this filter sees: line segments in the world, 6 numbers each. */
  debugLines(options?: Filter): Float32Array {
    writeFilter(begin(), queryOptions(options)).send();
    return new Float32Array(checked(this.#live().wireframe()).buffer);
  }

  #live(): Core {
    if (this.#core) return this.#core;
    throw new SweepcastError('invalid-state', 'This world has been disposed');
  }

  /** The core is fetched last, because a getter among the arguments may have disposed the world. */
  #call(call: Call, a = 0, b = 0): number {
    return checked(this.#live().call(call, a, b));
  }

  readonly #send = (call: Call, message: Message, a = 0): number => {
    message.send();
    return this.#call(call, a);
  };

  #refuseInListener(call: string): void {
    if (this.#listeners.running) throw new SweepcastError('invalid-state', `${call} cannot be called from a listener`);
  }

  #finishStep(): Step {
    const step = this.#buffers.read();
    this.#data.afterStep();
    try {
      this.#listeners.run(step);
    } finally {
      this.#data.afterListeners();
    }
    return step;
  }
}
