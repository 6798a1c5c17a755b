import { type ColliderId, World } from 'sweepcast';
import { Box3 } from 'three';
import { type Crowd, pairedIndices } from '../crowd/crowd.ts';

export type Axis = 0 | 1 | 2;

/** What each stage of a step lets through. Pairs are flat lists of indices into the crowd. */
export interface Sifting {
  axis: Axis;
  bounds: Box3[];
  intervalPairs: Uint32Array;
  boundsPairs: Uint32Array;
  touchingPairs: Uint32Array;
}

/** A step gives only its last stage's pairs. The earlier ones are found by stepping a second world, of plain boxes. */
export class Sieve {
  readonly #boxes = new World<number>();
  readonly #ids: ColliderId[];

  constructor(readonly crowd: Crowd) {
    this.#ids = Array.from(crowd.ids, (_, data) =>
      this.#boxes.add({ type: 'aabb', min: [0, 0, 0], max: [0, 0, 0], data }),
    );
  }

  sift(): Sifting {
    const { crowd } = this;
    crowd.place();
    const touchingPairs = pairedIndices(crowd.world, crowd.world.step());
    const { axis } = crowd.world.stats;
    const bounds = Array.from(crowd.ids, (id) => crowd.world.bounds(id, new Box3()) as Box3);
    const intervalPairs = this.#overlaps(bounds.map((box) => intervalOf(box, axis)));
    return { axis, bounds, intervalPairs, boundsPairs: this.#overlaps(bounds), touchingPairs };
  }

  dispose(): void {
    this.#boxes.dispose();
  }

  #overlaps(boxes: Box3[]): Uint32Array {
    for (const [index, { min, max }] of boxes.entries()) this.#boxes.set(this.#ids[index], { min, max });
    return pairedIndices(this.#boxes, this.#boxes.step());
  }
}

/** A box flattened onto an axis. */
function intervalOf(box: Box3, axis: Axis): Box3 {
  const interval = box.clone();
  for (const end of [interval.min, interval.max]) end.setComponent((axis + 1) % 3, 0).setComponent((axis + 2) % 3, 0);
  return interval;
}

/** Those that are paired with one index. */
export function partnersOf(index: number, pairs: Uint32Array): Set<number> {
  // The other of a pair is at the neighbouring place, even or odd.
  return new Set(pairs.filter((_, place) => pairs[place ^ 1] === index));
}
