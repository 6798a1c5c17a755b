// What shots and pickups leave behind: tracers and sparks that fade, and marks that stay.

import type { Vec3 } from 'sweepcast';
import {
  CircleGeometry,
  type Color,
  CylinderGeometry,
  Group,
  type MeshBasicMaterial,
  type Object3D,
  TetrahedronGeometry,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { aimed } from '../../colliders/models.ts';
import { palette } from '../../stage/palette.ts';
import { light, Part } from './surfaces.ts';

const MOST_MARKS = 40;
const SCORCH = palette.line.clone().multiplyScalar(0.2);
const SPARKS = 16;
const SECONDS = { tracer: 0.22, burst: 0.55 };

interface Fading {
  part: Part<MeshBasicMaterial>;
  secondsLeft: number;
  seconds: number;
  /** The scale that it grows to from nothing, if it grows. */
  reach?: number;
}

export class Effects extends Group {
  readonly #fading = new Set<Fading>();
  readonly #marks: Part[] = [];

  tracer(from: Vector3, to: Vector3): void {
    const span = to.clone().sub(from);
    const part = new Part(new CylinderGeometry(0.02, 0.02, 1, 6).translate(0, 0.5, 0), light(palette.touching));
    part.applyMatrix4(aimed(from, span, new Vector3(1, Math.max(span.length(), 0.01), 1)));
    this.#fade(part, SECONDS.tracer);
  }

  burst(centre: Vector3, colour: Color, reach: number): void {
    const sparks = Array.from({ length: SPARKS }, () => {
      const { x, y, z } = new Vector3().randomDirection();
      return new TetrahedronGeometry(0.08).translate(x, y, z);
    });
    const part = new Part(mergeGeometries(sparks), light(colour));
    part.position.copy(centre);
    this.#fade(part, SECONDS.burst, reach);
  }

  /** It becomes a child of what was hit, and so moves with that. */
  mark(on: Object3D, point: Vector3, normal: Vec3): void {
    const part = new Part(new CircleGeometry(0.11, 14).rotateX(-Math.PI / 2), light(SCORCH));
    const outwards = new Vector3().copy(normal);
    part.applyMatrix4(aimed(point.clone().addScaledVector(outwards, 0.012), outwards, new Vector3(1, 1, 1)));
    on.attach(part);
    if (this.#marks.push(part) > MOST_MARKS) this.#marks.shift()?.removeFromParent().dispose();
  }

  update(seconds: number): void {
    for (const fading of this.#fading) {
      const { part, reach } = fading;
      if (fading.secondsLeft <= 0) {
        part.removeFromParent().dispose();
        this.#fading.delete(fading);
        continue;
      }
      const left = fading.secondsLeft / fading.seconds;
      part.material.opacity = left;
      if (reach) part.scale.setScalar(reach * (1.1 - left ** 3));
      fading.secondsLeft -= seconds;
    }
  }

  #fade(part: Fading['part'], seconds: number, reach?: number): void {
    this.add(part);
    this.#fading.add({ part, seconds, secondsLeft: seconds, reach });
  }
}
