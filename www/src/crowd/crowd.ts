import { type ColliderId, type Step, World } from 'sweepcast';
import { MathUtils, Vector3 } from 'three';

/**
 * Spheres and boxes that drift and spin in a room, in the flat arrays that `setTransforms` takes.
 * Each collider's `data` is its index in them.
 */
export class Crowd {
  readonly world = new World<number>();
  /** 0 for one that has been removed, which `setTransforms` skips. */
  readonly ids: Uint32Array;
  readonly sizes: Float32Array;
  readonly positions: Float32Array;
  readonly rotations: Float32Array;

  /** From -0.5 to 0.5 across the room, so that the crowd stretches with it. */
  readonly #places: Float32Array;
  readonly #velocities: Float32Array;
  readonly #spinAxes: Float32Array;
  #seconds = 0;

  constructor(
    readonly count: number,
    readonly room: Vector3,
  ) {
    // Seeded, so that every visit opens on the same scene.
    MathUtils.seededRandom(1);
    const triples = (low: number, high: number) =>
      Float32Array.from({ length: 3 * count }, () => MathUtils.lerp(low, high, MathUtils.seededRandom()));
    this.sizes = triples(0.6, 1.4);
    this.#places = triples(-0.5, 0.5);
    this.#velocities = triples(-1.2, 1.2);
    this.#spinAxes = triples(-1, 1);
    const axis = new Vector3();
    for (let at = 0; at < 3 * count; at += 3)
      axis.fromArray(this.#spinAxes, at).normalize().toArray(this.#spinAxes, at);
    this.positions = new Float32Array(3 * count);
    this.rotations = new Float32Array(4 * count);
    this.ids = Uint32Array.from({ length: count }, (_, index) => this.#add(index));
    this.move(0);
  }

  isSphere(index: number): boolean {
    return index % 2 === 0;
  }

  nameOf(index: number): string {
    return `${this.isSphere(index) ? 'Sphere' : 'Box'} ${index + 1}`;
  }

  move(seconds: number): void {
    this.#drift(seconds);
    this.#seconds += seconds;
    // A sphere looks and collides the same however it is turned, but a game would turn it all the same.
    for (let index = 0; index < this.count; index++) {
      const halfAngle = (index + this.#seconds) / 2;
      const sine = Math.sin(halfAngle);
      for (let axis = 0; axis < 3; axis++) this.rotations[4 * index + axis] = sine * this.#spinAxes[3 * index + axis];
      this.rotations[4 * index + 3] = Math.cos(halfAngle);
    }
  }

  /** Tells the world where everything is now. */
  place(): void {
    this.world.setTransforms(this.ids, this.positions, this.rotations);
  }

  remove(index: number): void {
    this.world.remove(this.ids[index]);
    this.ids[index] = 0;
  }

  #drift(seconds: number): void {
    const [places, velocities, room] = [this.#places, this.#velocities, this.room.toArray()];
    for (let i = 0; i < places.length; i++) {
      if (Math.abs(places[i]) > 0.5 && places[i] * velocities[i] > 0) velocities[i] *= -1;
      places[i] += (velocities[i] * seconds) / room[i % 3];
      this.positions[i] = places[i] * room[i % 3];
    }
  }

  #add(index: number): ColliderId {
    const size = this.sizes.subarray(3 * index, 3 * index + 3);
    if (!this.isSphere(index)) return this.world.add({ type: 'box', size, data: index });
    size.fill(size[0]);
    return this.world.add({ type: 'sphere', radius: size[0] / 2, data: index });
  }
}

/** A step's pairs, with each collider's index in the place of its id. */
export function pairedIndices(world: World<number>, { pairs }: Step): Uint32Array {
  return pairs.map((id) => world.data(id) as number);
}
