// Turns places on the screen into rays, and keeps the crosshair that the keys move.

import { MathUtils, type Ray, Raycaster, Vector2, type Vector3 } from 'three';
import type { Stage } from '../stage/stage.ts';
import type { Shortcut } from '../ui/shortcuts.ts';

const STEP_PIXELS = 6;

/** Its points are in pixels from the centre of the view, which is the part of the canvas that no panel covers. */
export class Aim {
  /** Undefined until a key moves it. */
  crosshair: Vector2 | undefined;

  constructor(
    readonly stage: Stage,
    readonly view: HTMLElement,
  ) {}

  get shortcut(): Shortcut {
    const move = (x: number, y: number) => () => {
      const { clientWidth, clientHeight } = this.view;
      const point = (this.crosshair ?? new Vector2()).addScaledVector(new Vector2(x, y), STEP_PIXELS);
      point.x = MathUtils.clamp(point.x, -clientWidth / 2, clientWidth / 2);
      point.y = MathUtils.clamp(point.y, -clientHeight / 2, clientHeight / 2);
      this.crosshair = point;
    };
    const keys = { KeyW: move(0, -1), KeyA: move(-1, 0), KeyS: move(0, 1), KeyD: move(1, 0) };
    return { label: 'Aim with a crosshair', shown: 'W A S D', keys };
  }

  rayOf({ clientX, clientY }: PointerEvent): Ray {
    return this.rayThrough(new Vector2(clientX, clientY).sub(this.#centre()));
  }

  rayThrough(point: Vector2): Ray {
    const { rig, canvas } = this.stage;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const { x, y } = this.#centre().add(point);
    const caster = new Raycaster();
    rig.fit();
    caster.setFromCamera(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), rig.camera);
    return caster.ray;
  }

  /** Undefined for a position that is out of view. */
  pointOf(position: Vector3): Vector2 | undefined {
    const { rig, canvas } = this.stage;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    rig.fit();
    const { x, y, z } = position.clone().project(rig.camera);
    const point = new Vector2(left + (width * (1 + x)) / 2, top + (height * (1 - y)) / 2).sub(this.#centre());
    const isInView = 2 * Math.abs(point.x) < this.view.clientWidth && 2 * Math.abs(point.y) < this.view.clientHeight;
    return isInView && Math.abs(z) < 1 ? point : undefined;
  }

  #centre(): Vector2 {
    const { left, top, width, height } = this.view.getBoundingClientRect();
    return new Vector2(left + width / 2, top + height / 2);
  }
}
