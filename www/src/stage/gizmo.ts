import { Object3D, OrthographicCamera, Vector2, Vector3 } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { palette } from './palette.ts';
import { hasTravelled } from './pointer.ts';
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

/**
 * three.js's transform controls, on a handle of their own, sharing the canvas with the orbit. It passes the pointer on
 * to them itself: they would follow every finger and every wobble, and drag on after a touch is cancelled.
 */
export class Gizmo {
  readonly handle = new Object3D();
  readonly controls: TransformControls;
  readonly #standIn = new OrthographicCamera();
  readonly #scaleAtPress = new Vector3();
  /** A press on the gizmo moves nothing until it has become a drag. */
  #press: { event: PointerEvent; isDrag: boolean } | undefined;
  /** Pixels right and down from the press. */
  readonly #travel = new Vector2();

  constructor(
    readonly stage: Stage,
    { signal, onDrag, onRelease }: GizmoOptions,
  ) {
    const { canvas, rig } = stage;
    const controls = new TransformControls(rig.camera);
    this.controls = controls;
    controls.setColors(palette['axis-x'], palette['axis-y'], palette['axis-z'], palette.text);
    controls.addEventListener('change', () => stage.redraw());
    controls.addEventListener('objectChange', () => {
      if (controls.mode === 'scale' && controls.axis === 'XYZ') this.#scaleEvenly();
      onDrag(this.handle);
    });
    controls.addEventListener('dragging-changed', ({ value }) => value || onRelease?.());
    const listen = (type: `pointer${'down' | 'move' | 'up' | 'cancel'}`, run: (event: PointerEvent) => void) =>
      canvas.addEventListener(type, (event) => event.isPrimary && run(event), { signal, capture: true });
    listen('pointerdown', (event) => this.#grab(event));
    listen('pointermove', (event) => this.#follow(event));
    for (const type of ['pointerup', 'pointercancel'] as const) listen(type, () => this.#release());
    stage.show(this.handle, signal);
    stage.show(controls.getHelper(), signal);
    signal.addEventListener('abort', () => {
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

  /** Ends the drag. The camera stays still until the pointer lifts. */
  giveUp(): void {
    this.controls.pointerUp(null);
  }

  /** Call this every frame. */
  update(isShown: boolean): void {
    const { controls, stage } = this;
    if (isShown) this.#followCamera();
    const { clientWidth, clientHeight } = stage.canvas;
    // A phone gets a smaller one.
    const height = Math.min(NATURAL_CANVAS_HEIGHT, 1.6 * clientWidth, 1.6 * clientHeight);
    controls.size = height / Math.max(clientHeight, 1);
    if (isShown) controls.attach(this.handle);
    else controls.detach();
  }

  #grab(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.#aim(event);
    this.controls.pointerHover(null);
    this.controls.pointerDown(null);
    if (!this.controls.dragging) return;
    this.#press = { event, isDrag: false };
    this.#scaleAtPress.copy(this.handle.scale);
    this.stage.rig.orbit.enabled = false;
    this.stage.canvas.setPointerCapture(event.pointerId);
  }

  #follow(event: PointerEvent): void {
    const press = this.#press;
    this.#aim(event);
    if (!press) {
      if (event.buttons === 0) this.controls.pointerHover(null);
      return;
    }
    press.isDrag ||= hasTravelled(press.event, event);
    this.#travel.set(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    if (press.isDrag) this.controls.pointerMove(null);
  }

  #release(): void {
    this.#press = undefined;
    this.controls.pointerUp(null);
    this.stage.rig.orbit.enabled = true;
  }

  #aim({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = this.stage.canvas.getBoundingClientRect();
    const point = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    this.controls.getRaycaster().setFromCamera(point, this.controls.camera);
  }

  /**
   * The controls cast rays forwards from their camera, and turn at a rate that falls with its distance. An orthographic
   * camera also sees what is behind it, and zooms without moving. So they get one with the same picture that stands in
   * front of the handle, as far off as a perspective camera would.
   */
  #followCamera(): void {
    const { rig } = this.stage;
    const { camera } = rig;
    const isOrthographic = camera instanceof OrthographicCamera;
    this.controls.camera = isOrthographic ? this.#standIn : camera;
    if (!isOrthographic) return;
    rig.fit();
    const { x, y, z } = camera.worldToLocal(this.handle.position.clone());
    const standIn = this.#standIn.copy(camera);
    standIn.position.set(x, y, z + rig.orbit.getDistance() / camera.zoom).applyMatrix4(camera.matrixWorld);
    const { left, right, top, bottom } = camera;
    Object.assign(standIn, { left: left - x, right: right - x, top: top - y, bottom: bottom - y });
    standIn.updateProjectionMatrix();
    standIn.updateMatrixWorld();
  }

  /** The controls divide by how far from the centre the press was, which on the centre's own handle is next to nothing. */
  #scaleEvenly(): void {
    const factor = 2 ** ((this.#travel.x - this.#travel.y) / PIXELS_TO_DOUBLE);
    this.handle.scale.copy(this.#scaleAtPress).multiplyScalar(factor);
  }
}
