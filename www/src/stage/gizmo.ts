import { Object3D } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { palette } from './palette.ts';
import type { Stage } from './stage.ts';

/** The gizmo's size is a share of the canvas's height. It is kept to what it would be at this height. */
const NATURAL_CANVAS_HEIGHT = 760;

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

  constructor(
    readonly stage: Stage,
    { signal, onDrag, onRelease }: GizmoOptions,
  ) {
    const { canvas, rig } = stage;
    const controls = new TransformControls(rig.camera, canvas);
    this.controls = controls;
    controls.setColors(palette['axis-x'], palette['axis-y'], palette['axis-z'], palette.text);
    controls.addEventListener('change', () => stage.redraw());
    controls.addEventListener('objectChange', () => onDrag(this.handle));
    controls.addEventListener('dragging-changed', ({ value }) => {
      rig.orbit.enabled = !value;
      if (!value) onRelease?.();
    });
    this.#followOnePointer(signal);
    stage.show(this.handle, signal);
    stage.show(controls.getHelper(), signal);
    signal.addEventListener('abort', () => {
      controls.disconnect();
      // Disconnecting gives touches back to the browser, but the orbit still needs them.
      canvas.style.touchAction = 'none';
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

  /** By themselves the controls follow every finger, and drag on after a touch is cancelled. */
  #followOnePointer(signal: AbortSignal): void {
    const { canvas } = this.stage;
    const admit = ({ isPrimary }: PointerEvent) => {
      this.controls.enabled = isPrimary;
    };
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
      canvas.addEventListener(type, admit, { signal, capture: true });
    }
    canvas.addEventListener('lostpointercapture', ({ isPrimary }) => isPrimary && this.controls.pointerUp(null), {
      signal,
    });
  }
}
