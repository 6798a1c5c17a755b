import { MathUtils, type Vector3 } from 'three';
import type { Viewpoint } from '../../stage/viewpoint.ts';
import { EYE_RISE, eyeOver, lensRoom } from '../game/aim.ts';
import type { Playable } from '../game/playable.ts';

const DISTANCE = 5.2;
/** The rig takes its near and far planes from the distance to its target, and centres the shadows there. */
const TARGET_DISTANCE = 8;
/** The most that the eye lags above or below its place, to smooth stairs and jumps. */
const MOST_LAG = 0.6;

/** Follows from behind. It comes closer at once for a wall, and backs off gently. */
export class ChaseCamera {
  distance = DISTANCE;
  #height: number;

  constructor(readonly game: Playable) {
    this.#height = game.character.position.y;
  }

  /** `centre` is where the character is drawn. */
  follow(centre: Vector3, direction: Vector3, seconds: number): Viewpoint {
    const { world } = this.game;
    const eased = MathUtils.damp(this.#height, centre.y, 12, seconds);
    this.#height = MathUtils.clamp(eased, centre.y - MOST_LAG, centre.y + MOST_LAG);
    const eye = eyeOver(world, centre, EYE_RISE + this.#height - centre.y);
    const room = lensRoom(world, eye, direction.clone().negate(), DISTANCE);
    this.distance = Math.min(room, MathUtils.damp(this.distance, room, 5, seconds));
    const position = eye.addScaledVector(direction, -this.distance);
    const target = position.clone().addScaledVector(direction, TARGET_DISTANCE);
    return { projection: 'perspective', position: position.toArray(), target: target.toArray() };
  }
}
