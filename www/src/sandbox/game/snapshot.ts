import type { State } from 'sweepcast';
import type { Gaze } from '../../walk/game/gaze.ts';
import type { Land } from '../land/land.ts';

/** A moment to go back to. The world's state has every collider, and the rest is what only the game knows. */
export class Snapshot {
  readonly #state: State;
  readonly #heights: Float32Array;
  readonly #cells: Uint8Array;
  readonly #look: Pick<Gaze, 'yaw' | 'pitch'>;

  constructor(
    readonly land: Land,
    readonly gaze: Gaze,
  ) {
    this.#state = land.world.save();
    this.#heights = land.terrain.save();
    this.#cells = land.blocks.save();
    this.#look = { yaw: gaze.yaw, pitch: gaze.pitch };
  }

  restore(): void {
    this.land.world.load(this.#state);
    this.land.terrain.load(this.#heights);
    this.land.blocks.load(this.#cells);
    Object.assign(this.gaze, this.#look);
  }

  /** The garbage collector cannot see a state's size, so it would be slow to free one. */
  dispose(): void {
    this.#state.dispose();
  }
}
