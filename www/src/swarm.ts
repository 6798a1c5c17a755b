import { type ColliderId, World } from 'sweepcast';
import { MathUtils, Quaternion, Vector3 } from 'three';

/** The volume that each collider has to itself. About a quarter then touch another. */
const ROOM_FOR_EACH = 30;
const SPEED = 1.2;

/** Spheres and boxes that drift and spin in a cube. Each collider's `data` is its index in the arrays. */
export class Swarm {
  readonly world = new World<number>();
  readonly side: number;
  readonly sizes: Float32Array;
  readonly positions: Float32Array;
  readonly rotations: Float32Array;
  /** How many others each one touches. */
  readonly contacts: Uint16Array;
  pairs = 0;

  readonly #ids: Uint32Array;
  readonly #velocities: Float32Array;
  readonly #spinAxes: Vector3[];
  #seconds = 0;

  constructor(readonly count: number) {
    // Seeded, so that every visit opens on the same scene.
    MathUtils.seededRandom(1);
    const between = (low: number, high: number) => MathUtils.lerp(low, high, MathUtils.seededRandom());
    const triples = (low: number, high: number) => Float32Array.from({ length: 3 * count }, () => between(low, high));
    this.side = Math.cbrt(count * ROOM_FOR_EACH);
    this.sizes = triples(0.6, 1.4);
    this.positions = triples(-this.side / 2, this.side / 2);
    this.rotations = new Float32Array(4 * count);
    this.contacts = new Uint16Array(count);
    this.#velocities = triples(-SPEED, SPEED);
    this.#spinAxes = Array.from({ length: count }, () => new Vector3(between(-1, 1), between(-1, 1), 1).normalize());
    this.#ids = Uint32Array.from({ length: count }, (_, index) => this.#add(index));
    this.world.on('begin', (a, b) => this.#countContact(a, b, 1));
    this.world.on('end', (a, b) => this.#countContact(a, b, -1));
  }

  isSphere(index: number): boolean {
    return index % 2 === 0;
  }

  move(seconds: number): void {
    const { positions } = this;
    for (let i = 0; i < positions.length; i++) {
      const isLeaving = Math.abs(positions[i]) > this.side / 2 && positions[i] * this.#velocities[i] > 0;
      if (isLeaving) this.#velocities[i] *= -1;
      positions[i] += this.#velocities[i] * seconds;
    }
    this.#seconds += seconds;
    const rotation = new Quaternion();
    for (const [index, axis] of this.#spinAxes.entries()) {
      rotation.setFromAxisAngle(axis, index + this.#seconds).toArray(this.rotations, 4 * index);
    }
  }

  collide(): void {
    this.world.setTransforms(this.#ids, this.positions, this.rotations);
    this.pairs = this.world.step().pairs.length / 2;
  }

  #add(index: number): ColliderId {
    const size = this.sizes.subarray(3 * index, 3 * index + 3);
    if (!this.isSphere(index)) return this.world.add({ type: 'box', size, data: index });
    size.fill(size[0]);
    return this.world.add({ type: 'sphere', radius: size[0] / 2, data: index });
  }

  #countContact(a: ColliderId, b: ColliderId, change: number): void {
    for (const id of [a, b]) {
      const index = this.world.data(id);
      if (index !== undefined) this.contacts[index] += change;
    }
  }
}
