import { CapsuleGeometry, Group, MathUtils, SphereGeometry } from 'three';
import { palette } from '../../stage/palette.ts';
import { BODY, HEIGHT } from '../game/character.ts';
import { turnBetween, yawOf } from '../game/gaze.ts';
import type { Playable } from '../game/playable.ts';
import { matte, Part } from './surfaces.ts';

const SOLE = -HEIGHT / 2;
/** Radians of the feet's cycle for each unit walked. */
const CADENCE = 2.6;

/** A small robot, about the size of the capsule that it stands for. It faces −z. */
export class Avatar extends Group {
  readonly #trunk = new Group();
  readonly #feet = [-1, 1].map((side) => {
    const foot = new Part(new SphereGeometry(0.13, 12, 8).scale(1, 0.7, 1.4), matte(palette.touching, 0.15));
    return foot.translateX(0.17 * side);
  });
  #phase = 0;

  constructor(readonly game: Playable) {
    super();
    const shell = new Part(new CapsuleGeometry(BODY.radius, BODY.length - 0.22, 8, 20), matte(palette.text, 0.1));
    const visor = new Part(new CapsuleGeometry(0.12, 0.26, 4, 12).rotateZ(Math.PI / 2), matte(palette.line));
    const pack = new Part(new CapsuleGeometry(0.17, 0.2, 4, 12).scale(1.25, 1, 0.8), matte(palette.touching, 0.15));
    shell.position.y = 0.11;
    visor.position.set(0, 0.38, -0.26);
    pack.position.set(0, 0.08, 0.33);
    this.add(this.#trunk.add(shell, visor, pack), ...this.#feet);
    for (const part of [shell, ...this.#feet]) part.castShadow = true;
    this.rotation.y = game.gaze.yaw;
  }

  update(share: number, seconds: number): void {
    const { character, gaze, isFiring } = this.game;
    const { previous, position, velocity, ground } = character;
    const speed = Math.hypot(velocity.x, velocity.z);
    this.position.lerpVectors(previous, position, share);
    const turn = turnBetween(this.rotation.y, isFiring ? gaze.yaw : yawOf(velocity));
    if (isFiring || speed > 0.5) this.rotation.y += MathUtils.damp(0, turn, 14, seconds);
    if (ground) this.#phase += CADENCE * speed * seconds;
    this.#trunk.rotation.x = -0.025 * speed;
    this.#swingFeet(0.045 * speed);
  }

  #swingFeet(reach: number): void {
    for (const [side, { position }] of this.#feet.entries()) {
      const phase = this.#phase + side * Math.PI;
      position.z = -reach * Math.sin(phase);
      position.y = SOLE + 0.09 + 0.6 * reach * Math.max(Math.cos(phase), 0);
    }
  }
}
