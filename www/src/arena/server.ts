// What a game's server would run: the world, the crowd's fixed ticks, and the judging of shots.

import { type ColliderId, createGeometry, type Hit, type Moves, World } from 'sweepcast';
import { MathUtils, type Ray, Vector3 } from 'three';
import { poseAt, type SkinData, type SkinPose, skinShapeOf } from '../colliders/skin-data.ts';
import { CHARACTER_HEIGHT } from './fitting.ts';
import { HIGHEST_STEP, PIECES, PILLARS, type Piece } from './level.ts';
import { Recording, type Snapshot } from './recording.ts';
import { laneOf, scattered, steer } from './steering.ts';
import { Stopwatch } from './stopwatch.ts';

export const TICK_RATE = 30;
/** A little more than the longest latency. */
export const HISTORY_TICKS = 20;
export const LAYERS = { level: 1, bodies: 2, skins: 4 };

const BODY_RADIUS = 0.28;
const FALL_SPEED = 4;
/** The speed at which a clip plays at its own rate. */
const CLIP_SPEED = 1.6;
/** The share of the way to its direction of travel that a character turns in a tick. */
const TURN_SHARE = 0.15;
const MOVE_OPTIONS = { stepHeight: HIGHEST_STEP, snapToGround: HIGHEST_STEP };

/** A character's index, or the name of a piece of the level. */
export type Target = number | Piece['name'];

export interface Verdict {
  tick: number;
  /** Undefined if the shot met nothing. */
  hit?: Hit & { target: Target };
}

export class Server {
  readonly world = new World<Target>({ history: HISTORY_TICKS });
  readonly recording: Recording;
  readonly times = { move: new Stopwatch(), pose: new Stopwatch(), step: new Stopwatch(), shot: new Stopwatch() };
  readonly #bodies: ColliderId[] = [];
  readonly #skins: ColliderId[] = [];
  readonly #displacements: Float32Array;
  readonly #rotations: Float32Array;
  readonly #pose: SkinPose;
  #moves: Moves | undefined;

  constructor(
    readonly skin: SkinData,
    readonly count: number,
  ) {
    this.recording = new Recording(skin, count, HISTORY_TICKS);
    this.#displacements = new Float32Array(3 * count);
    this.#rotations = new Float32Array(4 * count);
    this.#pose = poseAt(skin, 0);
    for (const { name, solid, position, rotation } of PIECES) {
      this.world.add({ ...solid, position, rotation, static: true, layers: LAYERS.level, data: name });
    }
    this.#addCharacters();
  }

  tick(): void {
    const { world, recording, times } = this;
    const [last, next] = [recording.snapshot(world.tick), recording.snapshot(world.tick + 1)];
    this.#steer(last);
    this.#moves = times.move.time(() => world.moveMany(this.#bodies, this.#displacements, MOVE_OPTIONS, this.#moves));
    next.positions.set(this.#moves.positions);
    this.#animate(last, next);
    times.pose.time(() => this.#placeSkins(next));
    times.step.time(() => world.step());
  }

  /** A shot passes through the capsules, and meets the level and the skins as they were at the tick. */
  judge({ origin, direction }: Ray, tick: number): Verdict {
    const options = { at: tick, mask: LAYERS.level | LAYERS.skins, barycentric: true };
    const hit = this.times.shot.time(() => this.world.raycast(origin, direction, options));
    return hit ? { tick, hit: { ...hit, target: this.world.data(hit.id) as Target } } : { tick };
  }

  #addCharacters(): void {
    const { world } = this;
    const { positions, headings, clipTimes } = this.recording.snapshot(0);
    const geometry = createGeometry(skinShapeOf(this.skin));
    const capsule = { radius: BODY_RADIUS, length: CHARACTER_HEIGHT - 2 * BODY_RADIUS };
    const body = { ...capsule, offset: [0, CHARACTER_HEIGHT / 2, 0], layers: LAYERS.bodies };
    for (let index = 0; index < this.count; index++) {
      const position = this.#startOf(index);
      const character = { position, owner: index + 1, data: index };
      this.#bodies.push(world.add({ type: 'capsule', ...body, ...character }));
      // With no mask a skin pairs with nothing, and so blocks no one. Only shots ask for its layer.
      this.#skins.push(world.add({ type: 'geometry', geometry, layers: LAYERS.skins, mask: 0, ...character }));
      position.toArray(positions, 3 * index);
      headings[index] = Math.atan2(position.z, -position.x);
      clipTimes[index] = this.skin.seconds * scattered(index, Math.PI);
    }
    // The colliders keep what they need of it.
    geometry.dispose();
  }

  /** Characters that start on top of one another part by themselves. */
  #startOf(index: number): Vector3 {
    const angle = 2 * Math.PI * scattered(index, 0.569840291) + 2.4;
    const start = new Vector3().setFromCylindricalCoords(laneOf(index), angle, CHARACTER_HEIGHT);
    const isInPillar = PILLARS.some(({ x, z }) => Math.hypot(x - start.x, z - start.z) < 0.7);
    if (isInPillar) start.setFromCylindricalCoords(laneOf(index), angle + 1.5 / laneOf(index), CHARACTER_HEIGHT);
    const ground = this.world.raycast(start, [0, -1, 0], { mask: LAYERS.level });
    return start.setY((ground?.point.y ?? 0) + HIGHEST_STEP);
  }

  #steer({ positions }: Snapshot): void {
    const [position, velocity] = [new Vector3(), new Vector3()];
    for (let index = 0; index < this.count; index++) {
      steer(index, this.world.tick / TICK_RATE, position.fromArray(positions, 3 * index), velocity).setY(-FALL_SPEED);
      velocity.divideScalar(TICK_RATE).toArray(this.#displacements, 3 * index);
    }
  }

  /** The clip follows the distance really walked, so a character that is held up slows its stride. */
  #animate(last: Snapshot, next: Snapshot): void {
    for (let index = 0; index < this.count; index++) {
      const x = next.positions[3 * index] - last.positions[3 * index];
      const z = next.positions[3 * index + 2] - last.positions[3 * index + 2];
      // The wish counts too, or a character that is jostled would spin round.
      const way = Math.atan2(x + this.#displacements[3 * index], z + this.#displacements[3 * index + 2]);
      const turn = MathUtils.euclideanModulo(way - last.headings[index] + Math.PI, 2 * Math.PI) - Math.PI;
      next.headings[index] = last.headings[index] + TURN_SHARE * turn;
      next.clipTimes[index] = last.clipTimes[index] + Math.hypot(x, z) / CLIP_SPEED;
    }
  }

  #placeSkins({ positions, headings, clipTimes }: Snapshot): void {
    for (const [index, id] of this.#skins.entries()) {
      this.#rotations[4 * index + 1] = Math.sin(headings[index] / 2);
      this.#rotations[4 * index + 3] = Math.cos(headings[index] / 2);
      this.world.setSkinPose(id, poseAt(this.skin, clipTimes[index], this.#pose));
    }
    this.world.setTransforms(this.#skins, positions, this.#rotations);
  }
}
