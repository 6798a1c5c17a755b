import GUI from 'lil-gui';
import { init } from 'sweepcast';
import { Stage } from './stage.ts';
import { Swarm } from './swarm.ts';
import { SwarmView } from './swarm-view.ts';

/** Browsers blur their clocks and the first frames warm up, so the time shown is the median of this many. */
const TIMED_FRAMES = 15;
const COUNTS = [100, 1000, 3000, 10_000, 30_000];

function element<E extends HTMLElement>(selector: string): E {
  const found = document.querySelector<E>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

function show(id: string, text: string): void {
  const target = element(`#${id}`);
  if (target.textContent !== text) target.textContent = text;
}

class Playground {
  readonly #stage = new Stage(element('canvas'));
  readonly #settings = { colliders: 3000, speed: 1, paused: matchMedia('(prefers-reduced-motion)').matches };
  #view = this.#populate();
  #selected: number | undefined;
  #times: number[] = [];

  start(): void {
    const gui = new GUI({ container: element('#controls'), title: 'Swarm' });
    gui
      .add(this.#settings, 'colliders', COUNTS)
      .name('Colliders')
      .onChange(() => this.#restart());
    gui.add(this.#settings, 'speed', 0.1, 5, 0.1).name('Speed');
    gui.add(this.#settings, 'paused').name('Paused');
    this.#stage.onClick((event) => this.#select(event));
    this.#stage.run((seconds) => this.#settings.paused || this.#advance(seconds * this.#settings.speed));
    this.#advance(0);
    show('message', 'Click a shape to select it. Drag to orbit, and scroll to zoom.');
  }

  #populate(): SwarmView {
    const view = new SwarmView(new Swarm(this.#settings.colliders));
    this.#stage.scene.add(view.root);
    this.#stage.frame(view.swarm.side);
    return view;
  }

  #restart(): void {
    this.#view.swarm.world.dispose();
    this.#view.dispose();
    this.#view = this.#populate();
    this.#selected = undefined;
    this.#times = [];
    this.#advance(0);
  }

  #select(event: MouseEvent): void {
    const { canvas, camera } = this.#stage;
    const { world } = this.#view.swarm;
    const hit = world.pickEvent(event, canvas, {
      view: camera.matrixWorldInverse,
      projection: camera.projectionMatrix,
    });
    this.#selected = hit ? world.data(hit.id) : undefined;
    this.#present();
  }

  #advance(seconds: number): void {
    const { swarm } = this.#view;
    swarm.move(seconds);
    const start = performance.now();
    swarm.collide();
    this.#times = [...this.#times, performance.now() - start].slice(-TIMED_FRAMES);
    this.#present();
  }

  #present(): void {
    const { swarm } = this.#view;
    const index = this.#selected;
    this.#view.update(index);
    this.#stage.redraw();
    show('colliders', swarm.count.toLocaleString('en'));
    show('pairs', swarm.pairs.toLocaleString('en'));
    const median = [...this.#times].sort((a, b) => a - b)[TIMED_FRAMES >> 1];
    show('time', this.#times.length < TIMED_FRAMES ? '–' : `${median.toFixed(1)} ms`);
    show('selected', index === undefined ? 'nothing' : `${swarm.isSphere(index) ? 'sphere' : 'box'} ${index + 1}`);
  }
}

try {
  await init();
  new Playground().start();
} catch (error) {
  show('message', `The playground could not start. It needs WebGL 2 and WebAssembly with SIMD. ${error}`);
  throw error;
}
