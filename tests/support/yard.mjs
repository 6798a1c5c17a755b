// A world in which players run the guide's loop among blocks that move. It can be built with each body, from solids or from
// triangles, and at any heading, and every number that goes in or comes out is as it would be at a heading of 0.

import { BoxGeometry, Quaternion, Vector3 } from 'three';
import { worldOf } from './cases.mjs';
import { meshOf } from './meshes.mjs';

const UP = new Vector3(0, 1, 0);
/** It is 2 wide across its sides, which face along the axes. */
const OCTAGON = [1, -1].flatMap((a) =>
  [1, -1].flatMap((b) => [
    [a, b * (Math.SQRT2 - 1)],
    [a * (Math.SQRT2 - 1), b],
  ]),
);
export const GAIT = { stepHeight: 0.3, snapToGround: 0.3 };

/** Each is 0.6 wide, and has its position at its feet. */
const BODIES = {
  capsule: (height) => ({ type: 'capsule', radius: 0.3, length: height - 0.6, offset: [0, height / 2, 0] }),
  cylinder: (height) => ({ type: 'cylinder', radius: 0.3, height, offset: [0, height / 2, 0] }),
  box: (height) => ({ type: 'box', size: [0.6, height, 0.6], offset: [0, height / 2, 0] }),
  hull: (height) => ({
    type: 'convex',
    points: OCTAGON.flatMap(([x, z]) => [0, height].flatMap((y) => [0.3 * x, y, 0.3 * z])),
  }),
};

export const times = (count, each) => Array.from({ length: count }, (_, i) => each(i + 1));
export const highest = (moves) => Math.max(...moves.map(({ y }) => y));

export class Yard {
  world = worldOf();

  constructor({ body = 'capsule', material = 'solid', heading = 0 } = {}) {
    Object.assign(this, { body, material, heading, rotation: new Quaternion().setFromAxisAngle(UP, heading) });
  }

  toWorld = (vector) => new Vector3(...vector).applyAxisAngle(UP, this.heading);
  fromWorld = (vector) => new Vector3().copy(vector).applyAxisAngle(UP, -this.heading);
  where = (id) => this.fromWorld(this.world.getPosition(id));

  /** The shape of a block between two corners. */
  shape(min, max, material = this.material) {
    const [size, middle] = [min.map((low, i) => max[i] - low), min.map((low, i) => (max[i] + low) / 2)];
    return material === 'solid'
      ? { type: 'box', size, offset: middle }
      : meshOf(new BoxGeometry(...size, 2, 2, 2).translate(...middle));
  }

  block(min, max, { material, ...options } = {}) {
    return this.world.add({ ...this.shape(min, max, material), rotation: this.rotation, ...options });
  }

  wall = (min, max, options) => this.block(min, max, { static: true, ...options });
  floor = () => this.wall([-200, -1, -200], [200, 0, 200]);

  /** `degrees` turns it about y. */
  place(id, position, degrees = 0) {
    this.world.setTransform(
      id,
      this.toWorld(position),
      new Quaternion().setFromAxisAngle(UP, this.heading + (degrees * Math.PI) / 180),
    );
  }

  player = (position = [0, 0.01, 0], height = 1.8, options = {}) => new Player(this, position, height, options);
}

class Player {
  rise = 0;
  /** The velocity that the ground had when the player left it. */
  drift = new Vector3();
  rate = 60;
  gait = GAIT;

  constructor(yard, position, height, options) {
    this.yard = yard;
    this.id = yard.world.add({
      ...BODIES[yard.body](height),
      position: yard.toWorld(position),
      rotation: yard.rotation,
      ...options,
    });
  }

  resize = (height) => this.yard.world.set(this.id, BODIES[this.yard.body](height));

  /** One frame. It returns the move, with `x`, `y` and `z`. */
  walk(x = 0, z = 0, jump = 0) {
    const { yard, rate } = this;
    this.rise -= 20 / rate;
    const velocity = yard.toWorld([x, this.rise, z]).add(this.drift);
    const move = yard.world.move(this.id, velocity.divideScalar(rate), this.gait);
    if (move.grounded) {
      this.rise = jump;
      this.drift.set(0, 0, 0);
    } else {
      this.drift.addScaledVector(move.carried, rate);
      if (move.hits.some(({ normal }) => normal.y < -0.7)) this.rise = Math.min(this.rise, 0);
    }
    return { ...move, ...yard.where(this.id) };
  }
}

/** Runs a case with each body and material, at two headings. `newYard` makes an empty one of that kind. */
export function inEveryYard(check, { bodies = Object.keys(BODIES), materials = ['solid', 'triangles'] } = {}) {
  for (const body of bodies) {
    for (const material of materials) {
      for (const heading of [0, 2.1]) {
        const newYard = () => new Yard({ body, material, heading });
        try {
          check(newYard(), newYard);
        } catch (error) {
          throw new Error(`A ${body}, ${material}, at a heading of ${heading}: ${error.message}`, { cause: error });
        }
      }
    }
  }
}
