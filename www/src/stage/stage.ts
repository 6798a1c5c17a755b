import { type Object3D, Scene, WebGLRenderer } from 'three';
import { floorGrid } from './grid.ts';
import { lights } from './lights.ts';
import { Rig } from './rig.ts';

/** A tab that was hidden must not catch up all at once. */
const LONGEST_FRAME_SECONDS = 0.1;

/** The renderer, its lights and its camera, which outlive the scenes shown on them. */
export class Stage {
  readonly rig: Rig;
  readonly grid = floorGrid();
  /** How long the last frame took to hand to the GPU. WebGL does not wait for the GPU to finish it. */
  drawMilliseconds = 0;

  readonly #scene = new Scene();
  readonly #lights = lights();
  readonly #renderer: WebGLRenderer;
  #isStale = true;

  constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    clearArea: HTMLElement,
  ) {
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.setClearAlpha(0);
    this.#renderer.shadowMap.enabled = true;
    this.#scene.add(this.#lights, this.grid);
    this.rig = new Rig(canvas, clearArea);
    this.rig.orbit.addEventListener('change', () => {
      // At once, because a pick may come before the next frame.
      this.rig.fit();
      this.redraw();
    });
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
    const layout = new ResizeObserver(() => this.redraw());
    for (const element of [canvas, clearArea]) layout.observe(element);
  }

  /** Shows an object until the signal aborts, and then frees what it holds on the GPU. */
  show(object: Object3D, signal: AbortSignal): void {
    this.#scene.add(object);
    this.redraw();
    signal.addEventListener('abort', () => {
      object.removeFromParent();
      const members: Object3D[] = [];
      object.traverse((member) => members.push(member));
      for (const member of members) member.dispose();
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
      const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME_SECONDS);
      last = now;
      this.rig.orbit.update();
      this.#resize();
      update(seconds);
      if (this.#isStale) this.#draw();
    });
  }

  #draw(): void {
    this.#isStale = false;
    this.rig.fit();
    this.#lights.position.copy(this.rig.orbit.target);
    const start = performance.now();
    this.#renderer.render(this.#scene, this.rig.camera);
    this.drawMilliseconds = performance.now() - start;
  }

  /** Asked every frame, because no event tells when a window moves to a screen with another pixel ratio. */
  #resize(): void {
    const { canvas } = this;
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    if (canvas.width === Math.floor(width * ratio) && canvas.height === Math.floor(height * ratio)) return;
    this.#renderer.setDrawingBufferSize(width, height, ratio);
    this.redraw();
  }
}
