import type { Stage } from '../stage/stage.ts';
import { prefersStillness } from '../ui/motion.ts';
import { Game } from './game/game.ts';
import { Ticker } from './game/tick.ts';
import type { Controls } from './input/controls.ts';
import { freeMouse } from './input/look.ts';
import type { Level } from './levels/level.ts';
import { GameView } from './view/game-view.ts';

/** One go at a level: its game, its picture and its clock. */
export class Round {
  readonly game: Game;
  readonly #view: GameView;
  readonly #ticker = new Ticker();
  readonly #ending = new AbortController();
  /** For those who ask for less motion, nothing moves until they do. */
  #isWaiting = prefersStillness;

  constructor(
    level: Level,
    readonly stage: Stage,
    readonly controls: Controls,
  ) {
    this.game = new Game(level);
    this.#view = new GameView(this.game);
    // The result has a button.
    this.game.addEventListener('triggered', ({ prop }) => prop.role === 'finish' && freeMouse());
    stage.show(this.#view, this.#ending.signal);
    this.#show(0);
  }

  look(left: number, up: number): void {
    this.game.gaze.turn(left, up);
    this.#show(0);
  }

  advance(seconds: number): void {
    this.#isWaiting &&= !this.controls.isInUse;
    if (this.#isWaiting || seconds === 0) return;
    this.#ticker.advance(seconds, () => this.game.tick(this.controls.take()));
    this.#show(seconds);
  }

  end(): void {
    this.#ending.abort();
    this.game.world.dispose();
  }

  #show(seconds: number): void {
    this.stage.rig.viewpoint = this.#view.update(this.#isWaiting ? 1 : this.#ticker.share, seconds);
  }
}
