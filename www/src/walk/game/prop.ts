import type { ColliderId, World } from 'sweepcast';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { describe } from '../../colliders/entry.ts';
import { UP } from '../../colliders/models.ts';
import type { Piece, Role } from '../levels/level.ts';
import { yawOf } from './gaze.ts';
import { TICK } from './tick.ts';

/** A shuttle waits at each end for this share of the way, to let the character on and off. */
const DWELL = 0.12;
const GATE = { drop: 3.25, seconds: 0.4 };

/** A piece of the level, in play. */
export class Prop {
  readonly id: ColliderId;
  readonly role: Role;
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly previous = { position: new Vector3(), rotation: new Quaternion() };
  /** A gem is taken, a target hit, a checkpoint the latest, or a gate or the finish unlocked. */
  isOn = false;
  /** For a gate, which slides to follow it. */
  isOpen = false;

  #seconds = 0;
  #openness = 0;

  constructor(
    readonly world: World<Prop>,
    readonly piece: Piece,
  ) {
    this.role = piece.role;
    this.id = world.add({ ...describe<Prop>(piece.entry), data: this });
    this.previous.position.copy(this.position.fromArray(piece.entry.position));
  }

  /** Targets turn to face the character, until they are hit. */
  tick(character: Vector3): void {
    this.previous.position.copy(this.position);
    this.previous.rotation.copy(this.rotation);
    if (this.role === 'gate') this.#slide();
    else if (!this.isOn) this.#travel(character);
    if (!this.piece.entry.static) this.world.setTransform(this.id, this.position, this.rotation);
  }

  #slide(): void {
    this.#openness = MathUtils.clamp(this.#openness + (this.isOpen ? TICK : -TICK) / GATE.seconds, 0, 1);
    this.position.y = this.piece.entry.position[1] - GATE.drop * MathUtils.smoothstep(this.#openness, 0, 1);
  }

  #travel(character: Vector3): void {
    const { entry, shuttle } = this.piece;
    this.#seconds += TICK;
    if (shuttle) {
      const way = MathUtils.smoothstep(MathUtils.pingpong((2 * this.#seconds) / shuttle.seconds), DWELL, 1 - DWELL);
      this.position.fromArray(entry.position).addScaledVector(new Vector3(...shuttle.by), way);
    }
    const spun = MathUtils.degToRad(entry.spin * this.#seconds);
    this.rotation.setFromAxisAngle(UP, this.role === 'target' ? yawOf(this.position.clone().sub(character)) : spun);
  }
}
