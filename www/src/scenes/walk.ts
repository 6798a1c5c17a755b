import { html, render } from 'lit-html';
import { FileBox, Map as MapIcon, Maximize2, Minimize2, RotateCcw } from 'lucide';
import { keepOnly } from '../colliders/geometry-cache.ts';
import { MODEL_CHOICE } from '../model-file/formats.ts';
import type { RunningScene, SceneContext, SceneDefinition } from '../scene.ts';
import { appendDiv, element } from '../ui/dom.ts';
import { fileChooser } from '../ui/file-chooser.ts';
import { type Button, buttonGroup } from '../ui/parts.ts';
import { buttonShortcuts } from '../ui/shortcuts.ts';
import { answers, keyList, overlay, scoreboard } from '../walk/hud.ts';
import { Controls } from '../walk/input/controls.ts';
import { HELD_KEYS, listenToKeys } from '../walk/input/keyboard.ts';
import { freeMouse, listenToPointer } from '../walk/input/look.ts';
import { touchPad } from '../walk/input/touch-pad.ts';
import { course } from '../walk/levels/course.ts';
import type { Level } from '../walk/levels/level.ts';
import { LevelFiles } from '../walk/levels/level-files.ts';
import type { ModelLevel } from '../walk/levels/model-level.ts';
import { Round } from '../walk/round.ts';

const VIEW_DEGREES = 62;
const SIZE_STEP = 1.5;
const TOUCH_HINT = 'Walk with the stick, and drag to look.';

class WalkScene implements RunningScene {
  readonly shortcuts;
  readonly #controls = new Controls();
  readonly #files: LevelFiles;
  readonly #chooser = fileChooser(MODEL_CHOICE, (files) => this.onDrop(files));
  readonly #overlay = appendDiv(element('#view'), 'walk');
  readonly #answers: HTMLElement;
  readonly #restart: Button = {
    label: 'Restart',
    icon: RotateCcw,
    keys: ['KeyR'],
    run: () => this.#play(this.#level),
  };
  #level: Level | ModelLevel = course();
  #round: Round;

  constructor(readonly context: SceneContext) {
    const { stage, panels, signal } = context;
    stage.grid.visible = false;
    stage.rig.takeOver(VIEW_DEGREES, signal);
    this.#round = new Round(this.#level, stage, this.#controls);
    this.#files = new LevelFiles((level) => this.#play(level), signal);
    this.shortcuts = [...HELD_KEYS, ...buttonShortcuts(this.#buttons())];
    render(keyList(), panels.addText('Controls', 'left'));
    this.#answers = panels.addText('Collisions', 'left');
    panels.putAway();
    if (matchMedia('(pointer: coarse)').matches) context.showHint(TOUCH_HINT);
    listenToKeys(this.#controls, signal);
    listenToPointer(stage.canvas, this.#controls, (left, up) => this.#round.look(left, up), signal);
    signal.addEventListener('abort', () => {
      this.#round.end();
      this.#overlay.remove();
      keepOnly([]);
    });
  }

  onDrop(files: File[]): void {
    this.#files.take(files).then(() => this.#freeUnusedGeometry());
  }

  update(seconds: number): void {
    const { game } = this.#round;
    this.#round.advance(seconds);
    render(html`${scoreboard(game)}${buttonGroup('Level', this.#buttons(), 'label-if-pressed')}`, this.context.toolbar);
    render(html`${overlay(game, this.#restart)}${touchPad(this.#controls)}`, this.#overlay);
    render(answers(game), this.#answers);
  }

  #play(level: Level): void {
    const { stage } = this.context;
    this.#round.end();
    this.#level = level;
    this.#freeUnusedGeometry();
    this.#round = new Round(level, stage, this.#controls);
    // Or the next jump would press the button that led here.
    stage.canvas.focus({ focusVisible: false });
  }

  #freeUnusedGeometry(): void {
    if (!this.context.signal.aborted) keepOnly(this.#level.pieces.map(({ entry }) => entry.shape));
  }

  #buttons(): Button[] {
    const level = this.#level;
    const choose = () => {
      freeMouse();
      this.#chooser.click();
    };
    const model = { label: 'Model', action: 'Walk in a model file', icon: FileBox, keys: ['KeyM'], run: choose };
    return [this.#restart, model, ...('mesh' in level ? this.#modelButtons(level) : [])];
  }

  #modelButtons(level: ModelLevel): Button[] {
    return [
      { label: 'Smaller', icon: Minimize2, run: () => this.#files.resize(level, 1 / SIZE_STEP) },
      { label: 'Larger', icon: Maximize2, run: () => this.#files.resize(level, SIZE_STEP) },
      { label: 'Islands', icon: MapIcon, run: () => this.#play(course()) },
    ];
  }
}

export default {
  title: 'Walk',
  hint: 'W A S D to walk, arrows or the mouse to turn, Space to jump, F or click to fire.',
  order: 15,
  open: (context) => new WalkScene(context),
} satisfies SceneDefinition;
