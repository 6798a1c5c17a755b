import type { Hit } from 'sweepcast';
import { Marquee, type MarqueeShape, type Region } from '../stage/marquee.ts';
import { Pointer, windowCameraOf } from '../stage/pointer.ts';
import type { Stage } from '../stage/stage.ts';
import type { Entries, Key, SceneDocument, State } from './document.ts';
import type { LiveScene } from './live-scene.ts';
import { type Picked, pickMember, pickMembers } from './picking.ts';
import { Ruler } from './ruler.ts';

export type Tool = MarqueeShape | 'measure';

/** Whether a click adds to the selection or takes from it, rather than replacing it. */
export function isToggling({ shiftKey, ctrlKey, metaKey }: MouseEvent): boolean {
  return shiftKey || ctrlKey || metaKey;
}

/** Turns clicks and drags in the view into a selection, or into a measurement. */
export class Selector {
  readonly ruler: Ruler;
  /** What a click, or the end of the marquee's drag, would select. */
  hovered: ReadonlySet<Key> = new Set();
  readonly #marquee: Marquee;
  readonly #pointer: Pointer;
  #tool: Tool | undefined;
  /** The last click's hit, which holds until the collider is changed or the selection is. */
  #click: { hit?: Hit; state: State } | undefined;
  /** The colliders that the ruler's points lie on. */
  #measured: Entries | undefined;
  #hasChanged = false;

  constructor(
    readonly stage: Stage,
    readonly doc: SceneDocument,
    readonly live: LiveScene,
    { signal, isTaken }: { signal: AbortSignal; isTaken(): boolean },
  ) {
    this.ruler = new Ruler(stage);
    stage.show(this.ruler, signal);
    const onClick = (event: PointerEvent) =>
      this.#tool === 'measure' ? this.#measureAt(event) : this.#selectAt(event);
    this.#pointer = new Pointer(stage, { signal, onClick });
    const shape = () => (this.#tool === 'measure' ? undefined : this.#tool);
    this.#marquee = new Marquee(stage, { signal, isTaken, shape, onDraw: (...drawn) => this.#selectIn(...drawn) });
  }

  get tool(): Tool | undefined {
    return this.#tool;
  }

  get hit(): Hit | undefined {
    return this.#click?.state === this.doc.state ? this.#click.hit : undefined;
  }

  /** Switches a tool on, or off if it is on. */
  toggle(tool: Tool): void {
    this.#tool = tool === this.#tool ? undefined : tool;
    this.#resetRuler();
  }

  /** Gives up the marquee's drag, or else the measurement, or else the measuring tool. Returns whether there was any. */
  cancel(): boolean {
    if (this.#marquee.region) this.#marquee.cancel();
    else if (!this.ruler.isEmpty) this.#resetRuler();
    else if (this.#tool === 'measure') this.toggle('measure');
    else return false;
    return true;
  }

  /** Returns whether anything that it shows has changed. */
  followPointer(): boolean {
    if (!this.ruler.isEmpty && this.#measured !== this.doc.state.entries) this.#resetRuler();
    const { region } = this.#marquee;
    const { hover } = this.#pointer;
    const picked = hover && this.#pickAt(hover);
    const keys = region ? this.#keysIn(region) : picked && this.#tool !== 'measure' ? [picked.member.key] : [];
    this.stage.canvas.style.cursor = keys.length > 0 && !region ? 'pointer' : this.#tool ? 'crosshair' : '';
    const hasAimMoved = this.ruler.aimAt(this.#tool === 'measure' ? picked?.hit : undefined);
    const isHoveringOthers = keys.length !== this.hovered.size || keys.some((key) => !this.hovered.has(key));
    const hasChanged = this.#hasChanged || hasAimMoved || isHoveringOthers;
    this.hovered = new Set(keys);
    this.#hasChanged = false;
    return hasChanged;
  }

  #pickAt(event: PointerEvent): Picked | undefined {
    return pickMember(
      this.live.world,
      windowCameraOf(this.stage),
      event,
      this.#tool === 'measure' ? 'both' : undefined,
    );
  }

  #keysIn(region: Region): Key[] {
    return pickMembers(this.live.world, windowCameraOf(this.stage), region).map(({ key }) => key);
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

  #selectIn(region: Region, { shiftKey, ctrlKey, metaKey }: PointerEvent): void {
    // With no tool, Shift only asks for a rectangle.
    const isAdding = ctrlKey || metaKey || (shiftKey && this.#tool !== undefined);
    this.doc.select([...(isAdding ? this.doc.state.selected : []), ...this.#keysIn(region)]);
  }

  #measureAt(event: PointerEvent): void {
    const picked = this.#pickAt(event);
    if (picked) this.ruler.fix(picked.hit);
    this.#measured = this.doc.state.entries;
    this.#hasChanged = true;
  }

  #resetRuler(): void {
    this.ruler.reset();
    this.#hasChanged = true;
  }
}
