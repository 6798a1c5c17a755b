import { MathUtils, OrthographicCamera, PerspectiveCamera, type Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { prefersStillness } from '../ui/motion.ts';
import type { Projection, Viewpoint } from './viewpoint.ts';

/** Half the view's size at a distance of 1, across the shorter side of the area that no panel covers. */
const HALF_VIEW = Math.tan(MathUtils.degToRad(19));

/** Together these keep the camera within the ±1e9 that a pick and a scene file accept. */
const ORBIT_LIMITS = { maxTargetRadius: 8e8, minDistance: 0.05, maxDistance: 1e6, minZoom: 0.01, maxZoom: 100 };

/** A perspective and an orthographic camera, which take turns on one orbit. */
export class Rig {
  readonly orbit: OrbitControls;
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();
  /** In place of `HALF_VIEW`, while a scene has taken the camera over. */
  #takenHalfView: number | undefined;

  /** The target is drawn in the middle of `clearArea`. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly clearArea: HTMLElement,
  ) {
    this.orbit = new OrbitControls(this.#perspective, canvas);
    Object.assign(this.orbit, ORBIT_LIMITS);
    Object.assign(this.orbit, { enableDamping: !prefersStillness, dampingFactor: 0.2 });
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.projection === 'perspective' ? this.#perspective : this.#orthographic;
  }

  get projection(): Projection {
    return this.orbit.object === this.#perspective ? 'perspective' : 'orthographic';
  }

  get viewpoint(): Viewpoint {
    const { position, zoom } = this.camera;
    const { target } = this.orbit;
    // The orbit zooms an orthographic camera, where it would move a perspective one.
    const equivalent = target.clone().lerp(position, 1 / zoom);
    return { projection: this.projection, position: equivalent.toArray(), target: target.toArray() };
  }

  set viewpoint({ projection, position, target }: Viewpoint) {
    const { orbit } = this;
    this.#settle();
    orbit.object = projection === 'perspective' ? this.#perspective : this.#orthographic;
    this.camera.zoom = 1;
    this.camera.position.fromArray(position);
    orbit.target.fromArray(target);
    orbit.update();
    orbit.dispatchEvent({ type: 'change' });
  }

  get isTakenOver(): boolean {
    return this.#takenHalfView !== undefined;
  }

  /** Until the signal aborts, the canvas's shorter side spans these degrees, and only `viewpoint` moves the camera. */
  takeOver(degrees: number, signal: AbortSignal): void {
    this.#takenHalfView = Math.tan(MathUtils.degToRad(degrees / 2));
    this.orbit.enabled = false;
    signal.addEventListener('abort', () => {
      this.#takenHalfView = undefined;
      this.orbit.enabled = true;
    });
  }

  /** Keeps the direction of view, and fits a ball into it. */
  frame(centre: Vector3, radius: number): void {
    const back = this.camera.position.clone().sub(this.orbit.target);
    const position = back.setLength(radius / HALF_VIEW).add(centre);
    this.viewpoint = { projection: this.projection, position: position.toArray(), target: centre.toArray() };
  }

  /** Brings the camera's matrices up to date with the orbit and the page's layout. */
  fit(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    const clear = this.clearArea.getBoundingClientRect();
    const side = this.isTakenOver ? Math.min(width, height) : Math.min(clear.width, clear.height);
    const halfHeight = ((this.#takenHalfView ?? HALF_VIEW) * height) / Math.max(side, 100);
    const distance = this.orbit.getDistance();
    const { camera } = this;
    if (camera instanceof PerspectiveCamera) {
      const fov = MathUtils.radToDeg(2 * Math.atan(halfHeight));
      Object.assign(camera, { fov, near: distance / 50, far: distance * 100 });
    } else {
      const [top, right] = [halfHeight * distance, (halfHeight * distance * width) / height];
      Object.assign(camera, { top, bottom: -top, right, left: -right, near: -distance * 30, far: distance * 30 });
    }
    const [x, y] = [(width - clear.left - clear.right) / 2, (height - clear.top - clear.bottom) / 2];
    camera.setViewOffset(width, height, x, y, width, height);
    camera.updateMatrixWorld();
  }

  /** Ends the drift that follows a drag. */
  #settle(): void {
    const { enableDamping } = this.orbit;
    this.orbit.enableDamping = false;
    this.orbit.update();
    this.orbit.enableDamping = enableDamping;
  }
}
