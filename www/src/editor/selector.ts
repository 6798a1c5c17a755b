import type { Hit } from 'sweepcast';
import { Marquee } from '../stage/marquee.ts';
import { Pointer, type Rectangle, windowCameraOf } from '../stage/pointer.ts';
import type { Stage } from '../stage/stage.ts';
import type { Key, SceneDocument, State } from './document.ts';
import type { LiveScene } from './live-scene.ts';
import { type Picked, pickMember, pickMembers } from './picking.ts';

/** Whether a click adds to the selection or takes from it, rather than replacing it. */
export function isToggling({ shiftKey, ctrlKey, metaKey }: MouseEvent): boolean {
  return shiftKey || ctrlKey || metaKey;
}

/** Turns clicks and rectangles in the view into a selection. */
export class Selector {
  readonly marquee: Marquee;
  /** What a click, or the end of the rectangle's drag, would select. */
  hovered: ReadonlySet<Key> = new Set();
  readonly #pointer: Pointer;
  /** The last click's hit, which holds until the collider is changed or the selection is. */
  #click: { hit?: Hit; state: State } | undefined;

  constructor(
    readonly stage: Stage,
    readonly doc: SceneDocument,
    readonly live: LiveScene,
    options: { signal: AbortSignal; isTaken(): boolean },
  ) {
    this.#pointer = new Pointer(stage, { ...options, onClick: (event) => this.#selectAt(event) });
    this.marquee = new Marquee(stage, { ...options, onDraw: (...drawn) => this.#selectIn(...drawn) });
  }

  get hit(): Hit | undefined {
    return this.#click?.state === this.doc.state ? this.#click.hit : undefined;
  }

  /** Returns whether what is hovered has changed. */
  followPointer(): boolean {
    const before = this.hovered;
    const keys = this.#keysUnderPointer();
    this.hovered = new Set(keys);
    const isPointing = keys.length > 0 && !this.marquee.rectangle;
    this.stage.canvas.style.cursor = isPointing ? 'pointer' : this.marquee.isOn ? 'crosshair' : '';
    return keys.length !== before.size || keys.some((key) => !before.has(key));
  }

  #keysUnderPointer(): Key[] {
    if (this.marquee.rectangle) return this.#keysIn(this.marquee.rectangle);
    const picked = this.#pointer.hover && this.#pickAt(this.#pointer.hover);
    return picked ? [picked.member.key] : [];
  }

  #pickAt(event: PointerEvent): Picked | undefined {
    return pickMember(this.live.world, windowCameraOf(this.stage), event);
  }

  #keysIn(rectangle: Rectangle): Key[] {
    return pickMembers(this.live.world, windowCameraOf(this.stage), rectangle).map(({ key }) => key);
  }

  #selectAt(event: PointerEvent): void {
    const picked = this.#pickAt(event);
    if (isToggling(event)) {
      if (picked) this.doc.toggle(picked.member.key);
      return;
    }
    this.doc.select(picked ? [picked.member.key] : []);
    this.#click = { hit: picked?.hit, state: this.doc.state };
  }

  #selectIn(rectangle: Rectangle, { shiftKey, ctrlKey, metaKey }: PointerEvent): void {
    // With the tool off, Shift only asks for a rectangle.
    const isAdding = ctrlKey || metaKey || (shiftKey && this.marquee.isOn);
    this.doc.select([...(isAdding ? this.doc.state.selected : []), ...this.#keysIn(rectangle)]);
  }
}
