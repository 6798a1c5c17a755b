import { DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { palette } from './palette.ts';

/** A press that travels farther than this many pixels is an orbit, not a click. */
const CLICK_SLOP = 5;

/** The canvas, its lights and an orbit camera. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(45, 1, 0.1, 2000);
  readonly #renderer: WebGLRenderer;
  readonly #orbit: OrbitControls;
  #isStale = true;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#orbit = new OrbitControls(this.camera, canvas);
    this.#orbit.maxDistance = 1000;
    this.#orbit.addEventListener('change', () => this.redraw());
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
    const sun = new DirectionalLight(0xffffff, 2);
    sun.position.set(1, 3, 2);
    this.scene.add(sun, new HemisphereLight(0xffffff, palette.idle, 1.3));
    this.scene.background = palette.background;
    this.#resize();
    addEventListener('resize', () => this.#resize());
  }

  /** Backs away until a cube of this side fills the view. */
  frame(side: number): void {
    this.camera.position.set(1.3, 0.75, 1.75).multiplyScalar(side / Math.min(1, this.camera.aspect * 1.15));
    this.#orbit.target.set(0, -side / 16, 0);
    this.#orbit.update();
  }

  onClick(listener: (event: MouseEvent) => void): void {
    let press: PointerEvent | undefined;
    this.canvas.addEventListener('pointerdown', (event) => {
      press = event.isPrimary && event.button === 0 ? event : undefined;
    });
    this.canvas.addEventListener('pointermove', ({ clientX, clientY }) => {
      if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > CLICK_SLOP) press = undefined;
    });
    this.canvas.addEventListener('pointerup', (event) => {
      if (press) listener(event);
      press = undefined;
    });
  }

  /** A still scene is drawn only when asked. */
  redraw(): void {
    this.#isStale = true;
  }

  /** Calls `update` before each frame, with the seconds since the last. */
  run(update: (seconds: number) => void): void {
    let last: number | undefined;
    this.#renderer.setAnimationLoop((now) => {
      // A tab that was hidden must not catch up all at once.
      update(Math.min((now - (last ?? now)) / 1000, 0.1));
      last = now;
      if (this.#isStale) this.#renderer.render(this.scene, this.camera);
      this.#isStale = false;
    });
  }

  #resize(): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
    this.redraw();
  }
}
