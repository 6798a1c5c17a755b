import type { Step } from 'sweepcast';
import { type Color, Vector3 } from 'three';
import { Crowd, pairedIndices } from '../crowd/crowd.ts';
import { CrowdView } from '../crowd/crowd-view.ts';
import { palette } from '../stage/palette.ts';

/** The volume that each collider has to itself. About a fifth then touch another. */
const ROOM_FOR_EACH = 30;
const SHRINK_SECONDS = 0.4;

/** A crowd that collides at a fixed rate, however often it is drawn. */
export class Swarm {
  readonly crowd: Crowd;
  readonly view: CrowdView;
  isVanishing = false;
  selected: number | undefined;
  ticks = 0;
  /** What the last tick had and found. */
  counts = { colliders: 0, candidates: 0, pairs: 0 };

  readonly #isTouching: Uint8Array;
  /** 1 for a collider in the world. A removed one shrinks to 0. */
  readonly #scales: Float32Array;
  #shrinkingFor = 0;

  constructor(count: number) {
    this.crowd = new Crowd(count, new Vector3().setScalar(Math.cbrt(count * ROOM_FOR_EACH)));
    this.view = new CrowdView(this.crowd);
    this.#isTouching = new Uint8Array(count);
    this.#scales = new Float32Array(count).fill(1);
    this.#collide(() => this.crowd.world.step());
  }

  /** Returns the milliseconds that Sweepcast took, if a tick was due. */
  advance(seconds: number): number | undefined {
    this.crowd.move(seconds);
    return this.#collide(() => this.crowd.world.update(seconds));
  }

  /** Moves on by exactly one tick. */
  tick(): number | undefined {
    this.crowd.move(1 / this.crowd.world.tickRate);
    return this.#collide(() => this.crowd.world.step());
  }

  /** Shrinks what has been removed. Returns whether any of that was still to be seen. */
  shrink(seconds: number): boolean {
    if (this.#shrinkingFor <= 0) return false;
    this.#shrinkingFor -= seconds;
    const { ids } = this.crowd;
    const loss = this.#shrinkingFor > 0 ? seconds / SHRINK_SECONDS : 1;
    for (let index = 0; index < ids.length; index++) {
      if (ids[index] === 0) this.#scales[index] = Math.max(this.#scales[index] - loss, 0);
    }
    return true;
  }

  draw(): void {
    this.view.update(
      (index) => this.#colourOf(index),
      (index) => this.#scales[index],
    );
  }

  #colourOf(index: number): Color {
    if (index === this.selected) return palette.selected;
    return this.#isTouching[index] || this.crowd.ids[index] === 0 ? palette.touching : palette.idle;
  }

  #collide(run: () => Step | null): number | undefined {
    const start = performance.now();
    this.crowd.place();
    const step = run();
    const milliseconds = performance.now() - start;
    if (!step) return undefined;
    this.#respond(step);
    return milliseconds;
  }

  #respond(step: Step): void {
    const { crowd } = this;
    this.ticks++;
    const { size, stats } = crowd.world;
    this.counts = { colliders: size, candidates: stats.candidates, pairs: step.pairs.length / 2 };
    this.#isTouching.fill(0);
    for (const index of pairedIndices(crowd.world, step)) {
      this.#isTouching[index] = 1;
      if (this.isVanishing) this.#vanish(index);
    }
  }

  #vanish(index: number): void {
    this.crowd.remove(index);
    this.#shrinkingFor = SHRINK_SECONDS;
    if (index === this.selected) this.selected = undefined;
  }
}
