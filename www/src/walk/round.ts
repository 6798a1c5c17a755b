import type { Object3D } from 'three';
import type { Stage } from '../stage/stage.ts';
import type { Viewpoint } from '../stage/viewpoint.ts';
import { prefersStillness } from '../ui/motion.ts';
import type { Playable } from './game/playable.ts';
import { Ticker } from './game/tick.ts';
import type { Controls } from './input/controls.ts';

interface View extends Object3D {
  /** Draws the game at a share of the way through its last tick, and returns where to see it from. */
  update(share: number, seconds: number): Viewpoint;
}

/** One go at a game: its rules, its picture and its clock. */
export class Round<Game extends Playable> {
  readonly #ticker = new Ticker();
  readonly #ending = new AbortController();
  /** For those who ask for less motion, nothing moves until they do. */
  #isWaiting = prefersStillness;

  constructor(
    readonly game: Game,
    readonly view: View,
    readonly stage: Stage,
    readonly controls: Controls,
  ) {
    stage.show(view, this.#ending.signal);
    this.#show(0);
  }

  look(left: number, up: number): void {
    this.game.gaze.turn(left, up);
    this.#show(0);
  }

  /** Starts the clock, for a change that did not come through the controls. */
  wake(): void {
    this.#isWaiting = false;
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
    this.game.dispose();
  }

  #show(seconds: number): void {
    this.stage.rig.viewpoint = this.view.update(this.#isWaiting ? 1 : this.#ticker.share, seconds);
  }
}
