import { Group } from 'three';
import type { Viewpoint } from '../../stage/viewpoint.ts';
import type { Playable } from '../game/playable.ts';
import { Avatar } from './avatar.ts';
import { ChaseCamera } from './chase-camera.ts';

/** Any nearer, and the character would fill the picture. */
const LEAST_CAMERA_DISTANCE = 0.9;

/** The avatar, and the camera that follows it. */
export class PlayerView extends Group {
  readonly #avatar: Avatar;
  readonly #camera: ChaseCamera;

  constructor(readonly game: Playable) {
    super();
    this.#avatar = new Avatar(game);
    this.#camera = new ChaseCamera(game);
    this.add(this.#avatar);
  }

  /** Returns where to see it from. */
  update(share: number, seconds: number): Viewpoint {
    this.#avatar.update(share, seconds);
    const viewpoint = this.#camera.follow(this.#avatar.position, this.game.gaze.direction(share), seconds);
    this.#avatar.visible = this.#camera.distance > LEAST_CAMERA_DISTANCE;
    return viewpoint;
  }
}
