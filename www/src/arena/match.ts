// The shooter's side of the arena: a picture that lags the server's present, and shots that are judged at both.

import { Matrix4, Ray, Vector3 } from 'three';
import { posedVertices, type SkinData } from '../colliders/skin-data.ts';
import { Mark } from './mark.ts';
import { Server, TICK_RATE, type Verdict } from './server.ts';
import { scattered } from './steering.ts';

export const MOST_LATENCY = 500;
export const MOST_MARKS = 40;
/** Time enough for the characters to land, part and get into their stride. */
const OPENING_TICK = 20;
const AIMING_TRIES = 40;

export interface Shot {
  ray: Ray;
  seen: Verdict;
  present: Verdict;
  mark?: Mark;
}

export class Match {
  readonly server: Server;
  /** The oldest first. */
  readonly marks: Mark[] = [];
  /** The tick on the shooter's screen. It is seldom a whole number. */
  seenTick = OPENING_TICK;
  shot: Shot | undefined;
  #latency = 0;
  #aims = 0;

  constructor(skin: SkinData, count: number, latency: number) {
    this.server = new Server(skin, count);
    this.latency = latency;
  }

  get presentTick(): number {
    return this.seenTick + (this.#latency * TICK_RATE) / 1000;
  }

  /** In milliseconds. */
  get latency(): number {
    return this.#latency;
  }

  /** The picture stays, and the present moves. A shot at the picture that is still on screen is judged again. */
  set latency(milliseconds: number) {
    this.#latency = Math.min(Math.max(milliseconds, 0), MOST_LATENCY);
    this.#catchUp();
    const { shot } = this;
    if (shot?.seen.tick === this.seenTick)
      this.shot = { ...shot, present: this.server.judge(shot.ray, this.presentTick) };
  }

  advance(seconds: number): void {
    this.seenTick += seconds * TICK_RATE;
    this.#catchUp();
  }

  fire(ray: Ray): void {
    const [seen, present] = [this.seenTick, this.presentTick].map((tick) => this.server.judge(ray, tick));
    const mark = seen.hit && new Mark(seen.hit, this.server.recording);
    if (mark && this.marks.push(mark) > MOST_MARKS) this.marks.shift();
    this.shot = { ray, seen, present, mark };
  }

  /** A ray from the eye to some part of a character that is near the line of sight and not hidden, or else that line. */
  aimNear(sight: Ray): Ray {
    const { recording, count } = this.server;
    const waistOf = (index: number) =>
      recording.positionOf(index, this.seenTick, new Vector3()).add({ x: 0, y: 1, z: 0 });
    const angles = Array.from({ length: count }, (_, index) =>
      waistOf(index).sub(sight.origin).angleTo(sight.direction),
    );
    const nearest = [...angles.keys()].sort((a, b) => angles[a] - angles[b]);
    for (let tries = 0; tries < AIMING_TRIES; tries++) {
      const index = nearest[(tries >> 2) % count];
      const ray = new Ray(sight.origin.clone()).lookAt(this.#pointOn(index, scattered(this.#aims++, 0.618034)));
      if (this.server.judge(ray, this.seenTick).hit?.target === index) return ray;
    }
    return sight;
  }

  #catchUp(): void {
    while (this.server.world.tick < this.presentTick) this.server.tick();
  }

  /** The centre of the triangle that is this share of the way through the model's list. */
  #pointOn(index: number, share: number): Vector3 {
    const { recording, skin } = this.server;
    const vertices = posedVertices(skin, recording.poseOf(index, this.seenTick));
    const first = 3 * Math.floor((share * skin.indices.length) / 3);
    const sum = new Vector3();
    for (const vertex of skin.indices.subarray(first, first + 3))
      sum.add(new Vector3().fromArray(vertices, 3 * vertex));
    return sum.divideScalar(3).applyMatrix4(recording.matrixOf(index, this.seenTick, new Matrix4()));
  }
}
