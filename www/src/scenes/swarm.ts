import { html, render } from 'lit-html';
import { RotateCcw, StepForward } from 'lucide';
import { Vector3 } from 'three';
import type { RunningScene, SceneContext, SceneDefinition } from '../scene.ts';
import { Pointer, pickData } from '../stage/pointer.ts';
import { SelectionRing } from '../swarm/selection-ring.ts';
import { Swarm } from '../swarm/swarm.ts';
import { Timings } from '../swarm/timings.ts';
import { appendDiv } from '../ui/dom.ts';
import { createFields } from '../ui/fields.ts';
import { count } from '../ui/format.ts';
import { prefersStillness } from '../ui/motion.ts';
import { type Button, buttonGroup, note, playButton, readings } from '../ui/parts.ts';
import { buttonShortcuts } from '../ui/shortcuts.ts';

const SIZES = [100, 300, 1000, 3000, 10_000, 30_000, 100_000];
/** Numbers that change every frame cannot be read. */
const READOUT_SECONDS = 0.15;

class SwarmScene implements RunningScene {
  readonly shortcuts;
  readonly #settings = { colliders: 3000, tickRate: 20, isVanishing: false };
  readonly #ring: SelectionRing;
  readonly #timings: Timings;
  readonly #times: HTMLElement;
  readonly #counts: HTMLElement;
  isPlaying = !prefersStillness;
  #swarm: Swarm;
  #swarmLife = new AbortController();
  #needsDrawing = true;
  #sinceReadout = Infinity;
  /** The last frame's times, which lack the renderer's until the next frame begins. */
  #lastFrame: { seconds: number; step: number | undefined; fill: number } | undefined;
  #isTickAsked = false;

  constructor(readonly context: SceneContext) {
    const { stage, panels, signal } = context;
    stage.grid.visible = false;
    stage.rig.viewpoint = { projection: 'perspective', position: [13, 7, 18], target: [0, 0, 0] };
    this.#swarm = this.#populate();
    signal.addEventListener('abort', () => this.#swarmLife.abort());
    this.#ring = new SelectionRing(stage);
    stage.show(this.#ring, signal);
    const mainPanel = panels.add('Swarm', 'right');
    this.#addControls(mainPanel);
    this.#counts = appendDiv(mainPanel);
    const timePanel = panels.addText('Time', 'right');
    this.#timings = new Timings(appendDiv(timePanel), signal);
    this.#times = appendDiv(timePanel, 'stack');
    this.shortcuts = buttonShortcuts(this.#buttons());
    new Pointer(stage, { signal, onClick: (event) => this.#select(event) });
  }

  update(seconds: number): void {
    const { stage, toolbar } = this.context;
    const last = this.#lastFrame;
    if (last) this.#timings.record(last.seconds, last.step, last.fill + stage.drawMilliseconds);
    const isMoving = this.isPlaying || this.#isTickAsked;
    const step = isMoving ? this.#move(seconds) : undefined;
    const isShrinking = this.#swarm.shrink(seconds);
    const fill = isMoving || isShrinking || this.#needsDrawing ? this.#draw() : 0;
    this.#lastFrame = isMoving
      ? { seconds: this.isPlaying ? seconds : 1 / this.#settings.tickRate, step, fill }
      : undefined;

    this.#sinceReadout += seconds;
    if (this.#sinceReadout >= READOUT_SECONDS) this.#showReadouts();
    render(buttonGroup('Playback', this.#buttons()), toolbar);
  }

  #move(seconds: number): number | undefined {
    const swarm = this.#swarm;
    swarm.crowd.world.tickRate = this.#settings.tickRate;
    swarm.isVanishing = this.#settings.isVanishing;
    this.#isTickAsked = false;
    return this.isPlaying ? swarm.advance(seconds) : swarm.tick();
  }

  /** Returns the milliseconds that it took to fill the instances. */
  #draw(): number {
    const start = performance.now();
    this.#swarm.draw();
    const { selected, crowd } = this.#swarm;
    this.#ring.visible = selected !== undefined;
    if (selected !== undefined) this.#ring.position.fromArray(crowd.positions, 3 * selected);
    this.#needsDrawing = false;
    this.context.stage.redraw();
    return performance.now() - start;
  }

  #populate(): Swarm {
    const { stage } = this.context;
    const swarm = new Swarm(this.#settings.colliders);
    stage.show(swarm.view, this.#swarmLife.signal);
    this.#swarmLife.signal.addEventListener('abort', () => swarm.crowd.world.dispose());
    const side = swarm.crowd.room.x + 2;
    stage.rig.frame(new Vector3(0, -0.08 * side, 0), 0.85 * side);
    return swarm;
  }

  #restart(): void {
    this.#swarmLife.abort();
    this.#swarmLife = new AbortController();
    this.#swarm = this.#populate();
    this.#timings.clear();
    this.#lastFrame = undefined;
    this.#needsDrawing = true;
  }

  #select(event: PointerEvent): void {
    this.#swarm.selected = pickData(this.context.stage, this.#swarm.crowd.world, event);
    this.#needsDrawing = true;
  }

  #buttons(): Button[] {
    const tick = () => {
      this.isPlaying = false;
      this.#isTickAsked = true;
    };
    return [
      playButton(this),
      { label: 'Step', icon: StepForward, keys: ['S'], run: tick },
      { label: 'Restart', icon: RotateCcw, keys: ['R'], run: () => this.#restart() },
    ];
  }

  #addControls(panel: HTMLElement): void {
    const fields = createFields(panel, this.context.signal);
    const sizes = Object.fromEntries(SIZES.map((size) => [`${count(size)} colliders`, size]));
    fields
      .add(this.#settings, 'colliders', sizes)
      .name('Size')
      .onChange(() => this.#restart());
    fields.add(this.#settings, 'tickRate', 1, 60, 1).name('Tick rate, Hz');
    fields.add(this.#settings, 'isVanishing').name('Both of a touching pair vanish');
  }

  #showReadouts(): void {
    const { counts, ticks, selected, crowd } = this.#swarm;
    this.#sinceReadout = 0;
    this.#timings.plot();
    const method = note('Step is all that Sweepcast does in a tick. Draw is three.js’s work on the CPU in a frame.');
    render(html`${readings(this.#timings.readings())}${method}`, this.#times);
    const rows = readings([
      ['Colliders', count(counts.colliders)],
      ['All pairs', count((counts.colliders * Math.max(counts.colliders - 1, 0)) / 2)],
      ['Candidates tested', count(counts.candidates)],
      ['Touching pairs', count(counts.pairs), 'touching'],
      ['Vanished', count(crowd.count - crowd.world.size)],
      ['Ticks', count(ticks)],
      ['Selected', selected === undefined ? 'Nothing' : crowd.nameOf(selected), 'selected'],
    ]);
    render(rows, this.#counts);
  }
}

export default {
  title: 'Swarm',
  hint: 'Try 100,000 colliders, and see how few pairs are tested.',
  order: 20,
  open: (context) => new SwarmScene(context),
} satisfies SceneDefinition;
