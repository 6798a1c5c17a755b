import type { Hit } from 'sweepcast';
import { Box3, type Object3D, Sphere, Vector3 } from 'three';
import type { TransformControlsMode } from 'three/addons/controls/TransformControls.js';
import { type Entry, newEntry, quaternionOf } from '../colliders/entry.ts';
import type { ShapeKind } from '../colliders/shape-kind.ts';
import type { SceneData } from '../scene-file/format.ts';
import { Problem } from '../scene-file/problem.ts';
import { Gizmo } from '../stage/gizmo.ts';
import { Pointer } from '../stage/pointer.ts';
import type { Stage } from '../stage/stage.ts';
import { allRounded } from '../ui/format.ts';
import { prefersStillness } from '../ui/motion.ts';
import { notify } from '../ui/notice.ts';
import { type Key, SceneDocument, type State } from './document.ts';
import { EventLog } from './event-log.ts';
import { LiveScene, type Member } from './live-scene.ts';
import { HitMarker, type Picked, pickMember } from './picking.ts';
import { freeName, freeSpot } from './placing.ts';

/** Joins the document, the world, the gizmo and the pointer. The panels read from it and call it. */
export class Editor {
  readonly doc: SceneDocument;
  readonly log = new EventLog();
  readonly live = new LiveScene((kind, a, b) => this.log.record(kind, a, b));
  isPlaying = !prefersStillness;
  hovered: Key | undefined;

  readonly #gizmo: Gizmo;
  readonly #pointer: Pointer;
  readonly #marker: HitMarker;
  /** The last click's hit, which holds until the collider is changed or the selection is. */
  #click: { hit: Hit; state: State } | undefined;
  #shown: State | undefined;

  constructor(
    readonly stage: Stage,
    scene: SceneData,
    signal: AbortSignal,
  ) {
    this.doc = new SceneDocument(scene);
    const onDrag = (handle: Object3D) => this.#attempt(() => this.#followHandle(handle));
    this.#gizmo = new Gizmo(stage, { signal, onDrag, onRelease: () => this.doc.commit() });
    const onClick = (event: PointerEvent) => this.#selectPicked(pickMember(stage, this.live, event));
    this.#pointer = new Pointer(stage, { signal, onClick, isTaken: () => this.#gizmo.hasPointer });
    this.#marker = new HitMarker(stage);
    stage.show(this.live.root, signal);
    stage.show(this.#marker, signal);
    signal.addEventListener('abort', () => this.live.world.dispose());
    // Now, in case the scene is stored before its first frame.
    if (scene.camera) stage.rig.viewpoint = scene.camera;
  }

  get hit(): Hit | undefined {
    return this.#click?.state === this.doc.state ? this.#click.hit : undefined;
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

  get scene(): SceneData {
    return { camera: this.stage.rig.viewpoint, entries: [...this.doc.committed.values()] };
  }

  /** Drops the edit in progress. */
  refuse({ message }: Problem): void {
    this.doc.revert();
    notify('refusal', `Not changed: ${message}.`);
  }

  add(kind: ShapeKind): void {
    const position = freeSpot(this.stage.rig.orbit.target, this.#standing());
    this.#addNamed(newEntry(kind, { position }));
  }

  /** The copy stands a little aside, where both can be seen. */
  duplicate(): void {
    const { selection } = this.doc;
    if (selection) this.#addNamed({ ...selection, position: moved(selection, new Vector3(0.5, 0, 0.5)) });
  }

  nudge(step: Vector3): void {
    const { selection } = this.doc;
    if (selection) this.#attempt(() => this.doc.preview({ position: moved(selection, step) }));
    this.doc.commit();
  }

  /** Gives up the drag in progress, or else the selection. */
  cancel(): void {
    if (!this.isDragging) {
      this.doc.select(undefined);
      return;
    }
    this.doc.revert();
    this.#gizmo.controls.pointerUp(null);
  }

  switchProjection(): void {
    const { rig } = this.stage;
    rig.viewpoint = { ...rig.viewpoint, projection: rig.projection === 'perspective' ? 'orthographic' : 'perspective' };
  }

  /** Brings the selection into view, or else the whole scene. */
  frame(): void {
    this.#frame(this.#selected ? [this.#selected] : this.live.members.values());
  }

  /** Returns whether anything in the picture changed. */
  update(seconds: number): boolean {
    const { state } = this.doc;
    const wasEdited = this.#followDocument();
    const hasSpun = this.isPlaying && this.live.spin(seconds, state.selected);
    if (wasEdited || hasSpun) this.live.world.step();
    this.#placeGizmo();
    const hasChanged = this.#followPointer() || wasEdited || hasSpun;
    if (!hasChanged) return false;
    this.live.paint(state.selected, this.hovered);
    this.#marker.show(this.hit);
    this.stage.redraw();
    return true;
  }

  get #selected(): Member | undefined {
    const { selected } = this.doc.state;
    return selected === undefined ? undefined : this.live.members.get(selected);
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

  #addNamed(entry: Entry): void {
    const name = freeName(entry.name, [...this.doc.state.entries.values()]);
    this.#attempt(() => this.doc.add({ ...entry, name }));
  }

  #selectPicked(picked: Picked | undefined): void {
    this.doc.select(picked?.member.key);
    this.#click = picked && { hit: picked.hit, state: this.doc.state };
  }

  #followDocument(): boolean {
    const { state } = this.doc;
    if (state === this.#shown) return false;
    if (state.opened === this.#shown?.opened) this.live.follow(state.entries);
    else this.#changeScene(state);
    this.#shown = state;
    return true;
  }

  #changeScene({ entries, opened }: State): void {
    // The old scene's pairs end first, so that the log holds the new one's events alone.
    this.live.follow(new Map());
    this.live.world.step();
    this.log.clear();
    this.live.follow(entries);
    if (opened.camera) this.stage.rig.viewpoint = opened.camera;
    else this.#frame(this.live.members.values());
  }

  #frame(members: Iterable<Member>): void {
    const box = new Box3();
    for (const { id, entry } of members) {
      const bounds = this.live.world.bounds(id, new Box3()) as Box3;
      // A plane or a ray has no end to fit in.
      if (Number.isFinite(bounds.getSize(new Vector3()).length())) box.union(bounds);
      else box.expandByPoint(new Vector3(...entry.position));
    }
    const { center, radius } = box.getBoundingSphere(new Sphere());
    this.stage.rig.frame(center, Math.max(1.1 * radius, 2));
  }

  #followPointer(): boolean {
    const { hover } = this.#pointer;
    const before = this.hovered;
    this.hovered = hover && pickMember(this.stage, this.live, hover)?.member.key;
    this.stage.canvas.style.cursor = this.hovered === undefined ? '' : 'pointer';
    return this.hovered !== before;
  }

  #placeGizmo(): void {
    const entry = this.#selected?.current;
    this.#gizmo.update(entry !== undefined);
    if (!entry || this.isDragging) return;
    const { position, quaternion, scale } = this.#gizmo.handle;
    position.fromArray(entry.position);
    quaternion.copy(quaternionOf(entry.rotation));
    scale.fromArray(entry.scale);
  }

  #followHandle({ position, quaternion, scale }: Object3D): void {
    if (!this.#selected) return;
    const unspun = quaternion.clone().multiply(this.#selected.spun.invert());
    const changes = {
      translate: { position: allRounded(position.toArray(), 3) },
      rotate: { rotation: allRounded(unspun.toArray(), 6) },
      scale: { scale: allRounded(scale.toArray(), 3) },
    };
    this.doc.preview(changes[this.mode]);
  }
}

function moved({ position }: Entry, step: Vector3): Entry['position'] {
  return allRounded(new Vector3(...position).add(step).toArray(), 6);
}
