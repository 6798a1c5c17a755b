// Speed, gravity and jumps. `world.move` does the rest: walls, stairs, slopes and riding.

import type { ColliderId, MoveOptions, Vec3, World } from 'sweepcast';
import { Vector3 } from 'three';
import { UP } from '../../colliders/models.ts';
import { LAYERS } from '../levels/level.ts';
import { type Intent, TICK } from './tick.ts';

export const BODY = { type: 'capsule', radius: 0.35, length: 0.7 } as const;
export const COLLIDER = { ...BODY, layers: LAYERS.character, mask: LAYERS.solid | LAYERS.zone };
export const HEIGHT = BODY.length + 2 * BODY.radius;
export const GAIT = { maxSlope: 0.85, stepHeight: 0.5, snapToGround: 0.5, skin: 0.01 } satisfies MoveOptions;

const SPEED = { walk: 6, jump: 9, fall: 40 };
const GRAVITY = 26;
/** How quickly it takes up the speed that is asked for, in shares a second. */
const GRIP = { ground: 16, air: 7 };
/** A jump still counts if it comes this many seconds before landing, or after leaving an edge. */
const JUMP_GRACE = 0.12;

export function centreOver(feet: Vec3): Vector3 {
  return new Vector3().copy(feet).addScaledVector(UP, HEIGHT / 2 + GAIT.skin);
}

export function feetUnder(centre: Vec3): Vector3 {
  return new Vector3().copy(centre).addScaledVector(UP, -HEIGHT / 2 - GAIT.skin);
}

/** `Data` is what the world keeps with each collider. */
export class Character<Data = unknown> {
  readonly id: ColliderId;
  readonly position = new Vector3();
  readonly previous = new Vector3();
  /** Its own, without that of what it rides. */
  readonly velocity = new Vector3();
  ground: Data | undefined;
  /** Whether its last move left it overlapping something, with no room to get out. */
  isCrushed = false;

  /** The velocity of its last ground. It keeps that in the air, or a platform would leave from under a jump. */
  readonly #drift = new Vector3();
  #mayJumpFor = 0;
  #wantsJumpFor = 0;

  constructor(
    readonly world: World<Data>,
    feet: Vec3,
  ) {
    this.id = world.add(COLLIDER);
    this.teleport(feet);
  }

  teleport(feet: Vec3): void {
    this.world.teleport(this.id, centreOver(feet));
    this.stop();
  }

  /** Comes to rest wherever its collider is. Call it after `world.load`, which may have put that elsewhere. */
  stop(): void {
    this.velocity.setScalar(0);
    this.#move(this.velocity);
    this.previous.copy(this.position);
    this.#drift.setScalar(0);
  }

  /** Lets an edit of the world push it now, rather than in the next tick. */
  makeWay(): void {
    const { position, crushed } = this.world.move(this.id, [0, 0, 0], GAIT);
    this.position.copy(position);
    this.isCrushed = crushed;
  }

  launch(speed: number): void {
    this.velocity.y = speed;
    this.#mayJumpFor = 0;
    this.#wantsJumpFor = 0;
  }

  tick(intent: Intent, yaw: number): void {
    this.previous.copy(this.position);
    this.#steer(intent, yaw);
    this.#jump(intent.jump);
    this.velocity.y = Math.max(this.velocity.y - GRAVITY * TICK, -SPEED.fall);
    this.#move(this.velocity.clone().add(this.#drift).multiplyScalar(TICK));
  }

  #steer({ forward, right }: Intent, yaw: number): void {
    const wanted = new Vector3(right, 0, -forward).clampLength(0, 1).applyAxisAngle(UP, yaw);
    const grip = this.ground ? GRIP.ground : GRIP.air;
    this.velocity.lerp(wanted.multiplyScalar(SPEED.walk).setY(this.velocity.y), grip * TICK);
  }

  #jump(isAsked: boolean): void {
    this.#wantsJumpFor = isAsked ? JUMP_GRACE : this.#wantsJumpFor - TICK;
    this.#mayJumpFor = this.ground && this.velocity.y <= 0 ? JUMP_GRACE : this.#mayJumpFor - TICK;
    if (this.#wantsJumpFor > 0 && this.#mayJumpFor > 0) this.launch(SPEED.jump);
  }

  #move(displacement: Vector3): void {
    const { position, ground, hits, carried, crushed } = this.world.move(this.id, displacement, GAIT);
    this.position.copy(position);
    this.ground = ground ? this.world.data(ground.id) : undefined;
    this.isCrushed = crushed;
    // In the air, `carried` is zero except in the move that leaves the ground.
    if (ground) this.#drift.setScalar(0);
    else this.#drift.addScaledVector(new Vector3().copy(carried), 1 / TICK);
    const hasHitCeiling = this.velocity.y > 0 && hits.some(({ normal }) => normal.y < -0.7);
    if (this.ground || hasHitCeiling) this.velocity.y = 0;
  }
}
