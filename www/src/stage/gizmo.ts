import { Object3D, Vector2, Vector3 } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { palette } from './palette.ts';
import type { Stage } from './stage.ts';

/** The gizmo's size is a share of the canvas's height. It is kept to what it would be at this height. */
const NATURAL_CANVAS_HEIGHT = 760;
const PIXELS_TO_DOUBLE = 100;

export interface GizmoOptions {
  signal: AbortSignal;
  /** The handle has been dragged a little farther. */
  onDrag(handle: Object3D): void;
  onRelease?(): void;
}

/** three.js's transform controls, on a handle of their own, sharing the canvas with the orbit. */
export class Gizmo {
  readonly handle = new Object3D();
  readonly controls: TransformControls;
  readonly #scaleAtPress = new Vector3();
  readonly #press = new Vector2();
  /** Pixels right and down from the press. */
  readonly #travel = new Vector2();

  constructor(
    readonly stage: Stage,
    { signal, onDrag, onRelease }: GizmoOptions,
  ) {
    const { canvas, rig } = stage;
    const controls = new TransformControls(rig.camera, canvas);
    this.controls = controls;
    controls.setColors(palette['axis-x'], palette['axis-y'], palette['axis-z'], palette.text);
    controls.addEventListener('change', () => stage.redraw());
    controls.addEventListener('objectChange', () => {
      if (controls.mode === 'scale' && controls.axis === 'XYZ') this.#scaleEvenly();
      onDrag(this.handle);
    });
    controls.addEventListener('dragging-changed', ({ value }) => {
      if (!value) return onRelease?.();
      // Until the pointer lifts, even if the drag is given up before that.
      rig.orbit.enabled = false;
      this.#scaleAtPress.copy(this.handle.scale);
    });
    this.#followOnePointer(signal);
    stage.show(this.handle, signal);
    stage.show(controls.getHelper(), signal);
    signal.addEventListener('abort', () => {
      controls.disconnect();
      rig.orbit.enabled = true;
    });
  }

  get hasPointer(): boolean {
    return this.controls.axis !== null;
  }

  /** `showXY` and its like would hide the free handle in the middle too, whose name is XYZ. */
  removePlaneHandles(): void {
    const handles = ['XY', 'YZ', 'XZ'].flatMap((name) => this.controls.getHelper().getObjectsByProperty('name', name));
    for (const handle of handles) handle.removeFromParent();
  }

  /** Call this every frame. */
  update(isShown: boolean): void {
    const { controls, stage } = this;
    controls.camera = stage.rig.camera;
    const { clientWidth, clientHeight } = stage.canvas;
    // A phone gets a smaller one.
    const height = Math.min(NATURAL_CANVAS_HEIGHT, 1.6 * clientWidth, 1.6 * clientHeight);
    controls.size = height / Math.max(clientHeight, 1);
    if (isShown) controls.attach(this.handle);
    else controls.detach();
  }

  /** The controls divide by how far from the centre the press was, which on the centre's own handle is next to nothing. */
  #scaleEvenly(): void {
    const factor = 2 ** ((this.#travel.x - this.#travel.y) / PIXELS_TO_DOUBLE);
    this.handle.scale.copy(this.#scaleAtPress).multiplyScalar(factor);
  }

  /** By themselves the controls follow every finger, and drag on after a touch is cancelled. */
  #followOnePointer(signal: AbortSignal): void {
    const { canvas, rig } = this.stage;
    const admit = ({ type, isPrimary, clientX, clientY }: PointerEvent) => {
      this.controls.enabled = isPrimary;
      if (isPrimary && type === 'pointerdown') this.#press.set(clientX, clientY);
      this.#travel.set(clientX, clientY).sub(this.#press);
    };
    const release = ({ isPrimary }: PointerEvent) => {
      if (!isPrimary) return;
      this.controls.pointerUp(null);
      rig.orbit.enabled = true;
    };
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
      canvas.addEventListener(type, admit, { signal, capture: true });
    }
    for (const type of ['pointerup', 'pointercancel'] as const) canvas.addEventListener(type, release, { signal });
  }
}
