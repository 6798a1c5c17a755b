import { html, render } from 'lit-html';
import { Crosshair, FileBox, Layers, Map as MapIcon, MapPin, Maximize2, Minimize2, RotateCcw } from 'lucide';
import { keepOnly } from '../colliders/geometry-cache.ts';
import { MODEL_CHOICE } from '../model-file/formats.ts';
import type { RunningScene, SceneContext, SceneDefinition } from '../scene.ts';
import { fileChooser } from '../ui/file-chooser.ts';
import { dismissNotice } from '../ui/notice.ts';
import { type Button, buttonGroup } from '../ui/parts.ts';
import { buttonShortcuts, focusCanvas } from '../ui/shortcuts.ts';
import { Game } from '../walk/game/game.ts';
import { answers, overlay, scoreboard } from '../walk/hud.ts';
import { freeMouse } from '../walk/input/look.ts';
import { course } from '../walk/levels/course.ts';
import type { Level } from '../walk/levels/level.ts';
import { LevelFiles } from '../walk/levels/level-files.ts';
import type { ModelLevel } from '../walk/levels/model-level.ts';
import { PlayerInput } from '../walk/player-input.ts';
import { Round } from '../walk/round.ts';
import { GameView } from '../walk/view/game-view.ts';

const SIZE_STEP = 1.5;

class WalkScene implements RunningScene {
  readonly shortcuts;
  readonly #input: PlayerInput;
  readonly #files: LevelFiles;
  readonly #chooser = fileChooser(MODEL_CHOICE, (files) => this.onDrop(files));
  readonly #answers: HTMLElement;
  readonly #restart: Button = {
    label: 'Restart',
    icon: RotateCcw,
    keys: ['KeyR'],
    run: () => this.#play(this.#level),
  };
  #level: Level | ModelLevel = course();
  #round: Round<Game>;

  constructor(readonly context: SceneContext) {
    const { panels, signal } = context;
    this.#input = new PlayerInput(context, {
      triggers: [{ action: 'fire', label: 'Fire', icon: Crosshair }],
      firesOnCapture: true,
      touchHint: 'Walk with the stick, and drag to look.',
      turn: (left, up) => this.#round.look(left, up),
    });
    this.#round = this.#newRound();
    this.#files = new LevelFiles((level) => this.#play(level), signal);
    this.shortcuts = [...this.#input.keys, ...buttonShortcuts(this.#buttons())];
    render(this.#input.help('Drop a .glb, .gltf or .obj on it to walk in that.'), panels.addText('Controls', 'left'));
    this.#answers = panels.addText('Collisions', 'left');
    panels.putAway();
    signal.addEventListener('abort', () => {
      this.#round.end();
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
    this.#input.showOverlay(overlay(game, this.#restart));
    render(answers(game), this.#answers);
  }

  #play(level: Level): void {
    dismissNotice();
    this.#round.end();
    this.#level = level;
    this.#freeUnusedGeometry();
    this.#round = this.#newRound();
    // Or the next jump would press the button that led here.
    focusCanvas();
  }

  #newRound(): Round<Game> {
    const game = new Game(this.#level);
    // The result has a button.
    game.addEventListener('triggered', ({ prop }) => prop.role === 'finish' && freeMouse());
    return new Round(game, new GameView(game), this.context.stage, this.#input.controls);
  }

  #freeUnusedGeometry(): void {
    if (!this.context.signal.aborted) keepOnly(this.#level.pieces.map(({ entry }) => entry.shape));
  }

  #buttons(): Button[] {
    const level = this.#level;
    const choose = () => {
      freeMouse();
      // The focus stays here if the chooser is cancelled.
      focusCanvas();
      this.#chooser.click();
    };
    const model = { label: 'Model', action: 'Walk in a model file', icon: FileBox, keys: ['KeyM'], run: choose };
    return [this.#restart, model, ...('mesh' in level ? this.#modelButtons(level) : [])];
  }

  #modelButtons(level: ModelLevel): Button[] {
    return [
      { label: 'Start here', icon: MapPin, run: () => this.#files.startHere(level, this.#round.game) },
      {
        label: 'Next floor',
        icon: Layers,
        isDisabled: level.starts.length < 2,
        run: () => this.#files.nextFloor(level),
      },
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
