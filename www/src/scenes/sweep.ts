import type GUI from 'lil-gui';
import { html, render } from 'lit-html';
import { Vector3 } from 'three';
import { Crowd } from '../crowd/crowd.ts';
import type { RunningScene, SceneContext, SceneDefinition } from '../scene.ts';
import { Pointer, pickData } from '../stage/pointer.ts';
import { Sieve, type Sifting } from '../sweep/sieve.ts';
import { spreadsOf } from '../sweep/spread.ts';
import { SweepView } from '../sweep/sweep-view.ts';
import { createFields } from '../ui/fields.ts';
import { count, decimal } from '../ui/format.ts';
import { prefersStillness } from '../ui/motion.ts';
import { type Button, buttonGroup, note, playButton, readings } from '../ui/parts.ts';
import { buttonShortcuts } from '../ui/shortcuts.ts';

const COLLIDERS = 32;
const AXES = ['x', 'y', 'z'] as const;
const LENGTH = { least: 3, narrow: 4.5, most: 16 };
/** Slow enough to follow one pair through the stages. */
const PACE = 0.3;
const NOBODY = -1;

const STORY = [
  'It sweeps the axis of most spread: the length of the crowd’s middle half, relative to a collider’s size. ' +
    'That need not be the room’s longest side.',
  'Each bar is a collider’s interval on that axis. Sorted, it can overlap only the next few. ' +
    'Pairs whose bounds overlap get the exact test. Colours show the last stage reached. ' +
    'Sweepcast also splits big crowds into columns, and reuses a sweep for several steps.',
];

class SweepScene implements RunningScene {
  readonly shortcuts;
  /** The room eases towards `lengths`. */
  readonly #lengths = new Vector3(LENGTH.most, LENGTH.narrow, LENGTH.narrow);
  readonly #crowd = new Crowd(COLLIDERS, this.#lengths.clone());
  readonly #sieve = new Sieve(this.#crowd);
  readonly #view = new SweepView(this.#crowd);
  readonly #settings = { followed: NOBODY };
  readonly #stages: HTMLElement;
  readonly #fields: GUI;
  isPlaying = !prefersStillness;
  #needsDrawing = true;

  constructor(readonly context: SceneContext) {
    const { stage, panels, signal } = context;
    stage.grid.visible = false;
    // Without perspective, each interval lines up with its collider.
    stage.rig.viewpoint = { projection: 'orthographic', position: [14, 18.5, 27.5], target: [0.8, 0, 1] };
    stage.show(this.#view, signal);
    signal.addEventListener('abort', () => {
      this.#crowd.world.dispose();
      this.#sieve.dispose();
    });
    this.#stages = panels.addText('Stages', 'right');
    this.#fields = this.#addControls(panels.add('Controls', 'right', 'whole'));
    this.shortcuts = buttonShortcuts([...this.#stretchButtons(), playButton(this)]);
    new Pointer(stage, { signal, onClick: (event) => this.#follow(event) });
  }

  update(seconds: number): void {
    const { stage, toolbar } = this.context;
    render(
      html`${buttonGroup('Stretch', this.#stretchButtons())}${buttonGroup('Playback', [playButton(this)], 'icon-only')}`,
      toolbar,
    );
    const isStretching = this.#stretch(seconds);
    if (!this.isPlaying && !isStretching && !this.#needsDrawing) return;
    this.#needsDrawing = false;
    this.#crowd.move(this.isPlaying ? PACE * seconds : 0);
    const sifting = this.#sieve.sift();
    const { followed } = this.#settings;
    this.#view.update(sifting, followed === NOBODY ? undefined : followed);
    render(stages(sifting), this.#stages);
    stage.redraw();
  }

  #stretch(seconds: number): boolean {
    const { room } = this.#crowd;
    if (room.equals(this.#lengths)) return false;
    if (prefersStillness || room.distanceTo(this.#lengths) < 0.02) room.copy(this.#lengths);
    else room.lerp(this.#lengths, 1 - Math.exp(-5 * seconds));
    return true;
  }

  #follow(event: PointerEvent): void {
    this.#settings.followed = pickData(this.context.stage, this.#crowd.world, event) ?? NOBODY;
    this.#refresh();
  }

  #refresh(): void {
    for (const control of this.#fields.controllers) control.updateDisplay();
    this.#needsDrawing = true;
  }

  #stretchButtons(): Button[] {
    return AXES.map((name, axis) => {
      const stretched = new Vector3().setScalar(LENGTH.narrow).setComponent(axis, LENGTH.most);
      const run = () => {
        this.#lengths.copy(stretched);
        this.#refresh();
      };
      return { label: `Stretch ${name}`, keys: [name.toUpperCase()], isPressed: stretched.equals(this.#lengths), run };
    });
  }

  #addControls(panel: HTMLElement): GUI {
    const fields = createFields(panel, this.context.signal).onChange(() => this.#refresh());
    for (const axis of AXES) fields.add(this.#lengths, axis, LENGTH.least, LENGTH.most, 0.5).name(`Length ${axis}`);
    const names = Array.from(this.#crowd.ids, (_, index) => [this.#crowd.nameOf(index), index]);
    fields.add(this.#settings, 'followed', { Everything: NOBODY, ...Object.fromEntries(names) }).name('Follow');
    return fields;
  }
}

function stages({ axis, bounds, intervalPairs, boundsPairs, touchingPairs }: Sifting): unknown {
  const rows = readings([
    ['Spread on x, y, z', spreadsOf(bounds).map(decimal).join(', ')],
    ['Sweep axis', AXES[axis], `axis-${AXES[axis]}`],
    ['All pairs', count((COLLIDERS * (COLLIDERS - 1)) / 2), 'static'],
    ['Intervals overlap', count(intervalPairs.length / 2), 'idle'],
    ['Bounds overlap', count(boundsPairs.length / 2), 'near'],
    ['Touching', count(touchingPairs.length / 2), 'touching'],
  ]);
  return html`${rows}${STORY.map(note)}`;
}

export default {
  title: 'The sweep',
  hint: 'Stretch the crowd to change the axis, or select a shape.',
  order: 30,
  open: (context) => new SweepScene(context),
} satisfies SceneDefinition;
