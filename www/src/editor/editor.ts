import { type Object3D, Vector3 } from 'three';
import type { TransformControlsMode } from 'three/addons/controls/TransformControls.js';
import { type Entry, newEntry } from '../colliders/entry.ts';
import { keepOnly } from '../colliders/geometry-cache.ts';
import type { MeshData } from '../colliders/geometry-data.ts';
import type { ShapeKind } from '../colliders/shape-kind.ts';
import type { SkinData } from '../colliders/skin-data.ts';
import type { SceneData } from '../scene-file/format.ts';
import { Problem } from '../scene-file/problem.ts';
import { Gizmo } from '../stage/gizmo.ts';
import type { Stage } from '../stage/stage.ts';
import { allRounded } from '../ui/format.ts';
import { prefersStillness } from '../ui/motion.ts';
import { notify } from '../ui/notice.ts';
import { type Entries, SceneDocument, type State } from './document.ts';
import { EventLog } from './event-log.ts';
import { dragOfMany, dragOfOne, placeHandle } from './handle.ts';
import { LiveScene, type Member } from './live-scene.ts';
import { ContactMarkers, HitMarker } from './markers.ts';
import { freeSpot, modelEntry, withFreeNames } from './placing.ts';
import { Selector } from './selector.ts';

/** More would hide the scene. */
const MOST_CONTACTS_DRAWN = 100;
/** The radius of the least ball that is brought into view: one with room round a shape, and one for a tiny model. */
const LEAST_FRAMED = { shape: 2, model: 0.02 };

/** Joins the document, the world, the gizmo and the pointer. The panels read from it and call it. */
export class Editor {
  readonly doc = new SceneDocument();
  readonly log = new EventLog();
  readonly live = new LiveScene((kind, a, b) => this.log.record(kind, a, b));
  readonly selector: Selector;
  isPlaying = !prefersStillness;

  readonly #gizmo: Gizmo;
  readonly #hitMarker: HitMarker;
  readonly #contactMarkers: ContactMarkers;
  #shown: State | undefined;
  #needsStep = false;
  #failure: { entries: Entries; withdraw(): void } | undefined;

  constructor(
    readonly stage: Stage,
    signal: AbortSignal,
  ) {
    const onDrag = (handle: Object3D) => this.#attempt(() => this.#followHandle(handle));
    this.#gizmo = new Gizmo(stage, { signal, onDrag, onRelease: () => this.doc.commit() });
    this.selector = new Selector(stage, this.doc, this.live, { signal, isTaken: () => this.#gizmo.hasPointer });
    this.#hitMarker = new HitMarker(stage);
    this.#contactMarkers = new ContactMarkers(stage);
    for (const object of [this.live.root, this.#hitMarker, this.#contactMarkers]) stage.show(object, signal);
    signal.addEventListener('abort', () => {
      this.live.world.dispose();
      keepOnly([]);
    });
  }

  get mode(): TransformControlsMode {
    return this.#gizmo.controls.mode;
  }

  set mode(mode: TransformControlsMode) {
    this.#gizmo.controls.mode = mode;
  }

  get isDragging(): boolean {
    return this.#gizmo.controls.dragging;
  }

  get showsContacts(): boolean {
    return this.#contactMarkers.visible;
  }

  get scene(): SceneData {
    return { camera: this.stage.rig.viewpoint, entries: [...this.doc.committed.values()] };
  }

  get selectedMembers(): Member[] {
    return [...this.doc.state.selected].flatMap((key) => this.live.members.get(key) ?? []);
  }

  /** The selected colliders, turned as far as they have spun. */
  selectionAsShown(): Entry[] {
    this.#followDocument();
    return this.selectedMembers.map(({ current }) => current);
  }

  /** Shows the first scene. */
  begin(scene: SceneData): void {
    this.doc.begin(scene);
    this.#followDocument();
  }

  /** Shows another scene, and takes its camera at once, in case it is stored before the next frame. */
  open(scene: SceneData, isSameScene: (opened: SceneData) => boolean): void {
    if (this.isDragging) this.cancel();
    this.doc.replace(scene, isSameScene);
    this.#followDocument();
  }

  /** Tells the visitor how something went. A failure is old news once they have made another edit. */
  report(kind: Parameters<typeof notify>[0], text: string): void {
    const withdraw = notify(kind, text);
    if (kind !== 'news') this.#failure = { entries: this.doc.committed, withdraw };
  }

  /** Drops the edit in progress. */
  refuse({ message }: Problem): void {
    this.doc.revert();
    this.report('refusal', `Not changed: ${message}.`);
  }

  add(kind: ShapeKind): void {
    const position = freeSpot(this.stage.rig.orbit.target, this.#standing());
    this.#attempt(() => this.#addNamed([newEntry(kind, { position })]));
  }

  /** Adds a static mesh or a skin, and brings it into view. Throws a `Problem` if the scene has no room for it. */
  addModel(name: string, geometry: MeshData | SkinData): void {
    if (this.isDragging) this.cancel();
    this.#addNamed([modelEntry(name, geometry, this.#standing())]);
    this.#followDocument();
    this.#frame(this.selectedMembers, LEAST_FRAMED.model);
  }

  /** The copies stand a little aside, where both can be seen. */
  duplicate(): void {
    const copyOf = (entry: Entry) => ({ ...entry, position: moved(entry, new Vector3(0.5, 0, 0.5)) });
    this.#attempt(() => this.#addNamed(this.selectionAsShown().map(copyOf)));
  }

  nudge(step: Vector3): void {
    this.doc.commit();
    this.#attempt(() => this.doc.previewEach((entry) => ({ position: moved(entry, step) })));
    this.doc.commit();
  }

  /** Gives up the drag or the measurement in progress, or else the selection. */
  cancel(): void {
    if (this.selector.cancel()) return;
    if (!this.isDragging) this.doc.select([]);
    else {
      this.doc.revert();
      this.#gizmo.giveUp();
    }
  }

  switchProjection(): void {
    const { rig } = this.stage;
    rig.viewpoint = { ...rig.viewpoint, projection: rig.projection === 'perspective' ? 'orthographic' : 'perspective' };
  }

  switchContacts(): void {
    this.#contactMarkers.visible = !this.showsContacts;
    this.#needsStep = true;
  }

  /** Brings the selection into view, or else the whole scene. */
  frame(): void {
    const selected = this.selectedMembers;
    this.#frame(selected.length > 0 ? selected : this.live.members.values());
  }

  /** Returns whether anything in the picture changed. */
  update(seconds: number): boolean {
    const { selected } = this.doc.state;
    this.#followDocument();
    if (this.#failure?.entries !== this.doc.committed) this.#failure?.withdraw();
    // What is being measured holds still.
    const isMoving = this.isPlaying && this.selector.tool !== 'measure';
    if (isMoving && this.live.play(seconds, selected)) this.#needsStep = true;
    const hasStepped = this.#step();
    this.#placeGizmo();
    if (!this.selector.followPointer() && !hasStepped) return false;
    this.live.paint(selected, this.selector.hovered);
    this.#hitMarker.show(this.selector.hit);
    this.stage.redraw();
    return true;
  }

  /** Runs an edit, and tells the visitor if it is refused. */
  #attempt(edit: () => void): void {
    try {
      edit();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.refuse(error);
    }
  }

  #standing(): Entry[] {
    return [...this.live.members.values()].map(({ current }) => current);
  }

  #addNamed(entries: Entry[]): void {
    this.doc.add(...withFreeNames(entries, [...this.doc.state.entries.values()]));
  }

  #followDocument(): void {
    const { state } = this.doc;
    if (state === this.#shown) return;
    if (state.opened === this.#shown?.opened) this.live.follow(state.entries);
    else this.#changeScene(state);
    keepOnly([...state.entries.values()].map(({ shape }) => shape));
    this.#shown = state;
    this.#needsStep = true;
  }

  #changeScene({ entries, opened }: State): void {
    // The old scene's pairs end first, so that the log holds the new one's events alone.
    this.live.follow(new Map());
    this.live.step();
    this.log.clear();
    this.live.follow(entries);
    if (opened.camera) this.stage.rig.viewpoint = opened.camera;
    else this.#frame(this.live.members.values());
  }

  /** Returns whether there was cause to. */
  #step(): boolean {
    if (!this.#needsStep) return false;
    this.#needsStep = false;
    this.live.step();
    const touches = this.showsContacts ? this.live.touches(MOST_CONTACTS_DRAWN) : [];
    this.#contactMarkers.show(touches.flatMap(({ contact }) => contact ?? []));
    return true;
  }

  #frame(members: Iterable<Member>, leastRadius = LEAST_FRAMED.shape): void {
    const { center, radius } = this.live.ballRound(members);
    this.stage.rig.frame(center, Math.max(1.1 * radius, leastRadius));
  }

  #placeGizmo(): void {
    const entries = this.selectedMembers.map(({ current }) => current);
    if (entries.length > 0 && !this.isDragging) placeHandle(this.#gizmo.handle, entries);
    this.#gizmo.update(entries.length > 0 && this.selector.tool !== 'measure');
  }

  #followHandle(handle: Object3D): void {
    const members = this.selectedMembers;
    const before = members.flatMap(({ key }) => this.doc.committed.get(key) ?? []);
    const isOne = members.length === 1;
    this.doc.previewEach(isOne ? dragOfOne(handle, this.mode, members[0]) : dragOfMany(handle, this.mode, before));
  }
}

function moved({ position }: Entry, step: Vector3): Entry['position'] {
  return allRounded(new Vector3(...position).add(step).toArray(), 6);
}
