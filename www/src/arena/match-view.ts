// Draws a match: the crowd as the shooter sees it, its ghosts in the server's present, and the marks of shots.

import {
  type BufferGeometry,
  CircleGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import { skinSurfaceOf } from '../colliders/skin-view.ts';
import { Marker } from '../stage/marker.ts';
import { palette } from '../stage/palette.ts';
import type { Stage } from '../stage/stage.ts';
import { type Match, MOST_MARKS } from './match.ts';
import { SkinInstances } from './skin-instances.ts';
import { scattered } from './steering.ts';

const MARK_RADIUS = 0.04;
/** A ghost is clearest at its outline. The one that was shot at is far clearer than the rest. */
const GHOST_SHADING = `
  float rim = 1.0 - abs(dot(normal, normalize(vViewPosition)));
  diffuseColor.a = vColor.r * (0.45 + 0.9 * rim * rim);
  outgoingLight = diffuse;
`;
const GHOST_STRENGTH = { crowd: new Color(0.16, 0, 0), target: new Color(1, 0, 0) };

class Copies extends InstancedMesh<BufferGeometry, MeshBasicMaterial> {
  override frustumCulled = false;

  placeAt(points: Vector3[]): void {
    const matrix = new Matrix4();
    for (const [index, point] of points.entries()) this.setMatrixAt(index, matrix.setPosition(point));
    this.count = points.length;
    this.instanceMatrix.needsUpdate = true;
  }

  override dispose(): void {
    super.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}

export class MatchView extends Group {
  /** The latest shot's spot, which shows through whatever walks in front of it. */
  readonly latestMark: Marker;
  readonly #seen: SkinInstances;
  readonly #present: SkinInstances;
  readonly #shadows: Copies;
  readonly #marks = new Copies(new SphereGeometry(MARK_RADIUS, 10, 6), new MeshBasicMaterial(), MOST_MARKS);

  constructor(
    stage: Stage,
    readonly match: Match,
  ) {
    super();
    const { recording, skin, count } = match.server;
    const surface = skinSurfaceOf(skin);
    const ghostly = new MeshLambertMaterial({ color: palette.near, transparent: true, depthWrite: false });
    this.#seen = new SkinInstances(recording, surface, new MeshLambertMaterial({ side: DoubleSide }));
    this.#present = new SkinInstances(recording, surface, ghostly, GHOST_SHADING);
    this.#present.renderOrder = 1;
    this.#shadows = blobShadows(count);
    this.#marks.material.color.copy(palette['axis-x']);
    this.latestMark = new Marker(stage, palette['axis-x'], 3.5);
    this.add(this.#seen, this.#present, this.#shadows, this.#marks, this.latestMark);
  }

  update(showsPresent: boolean): void {
    const { server, seenTick, presentTick, marks, shot } = this.match;
    this.#seen.showTick(seenTick);
    this.#present.visible = showsPresent && presentTick > seenTick;
    if (this.#present.visible) this.#present.showTick(presentTick);
    this.#paint();
    const feet = (_: unknown, index: number) => server.recording.positionOf(index, seenTick, new Vector3());
    this.#shadows.placeAt(Array.from({ length: server.count }, feet));
    this.#marks.placeAt(marks.map((mark) => mark.pointAt(seenTick)));
    this.latestMark.visible = shot?.mark !== undefined;
    if (shot?.mark) this.latestMark.position.copy(shot.mark.pointAt(seenTick));
  }

  #paint(): void {
    const { target, bone = -1 } = this.match.shot?.seen.hit ?? {};
    this.#seen.litBone.set(typeof target === 'number' ? target : -1, bone);
    const colour = new Color();
    for (let index = 0; index < this.#seen.count; index++) {
      colour.copy(palette.idle).multiplyScalar(0.55 + 0.5 * scattered(index, Math.E));
      this.#seen.setColorAt(index, index === target ? palette.text : colour);
      this.#present.setColorAt(index, index === target ? GHOST_STRENGTH.target : GHOST_STRENGTH.crowd);
    }
    for (const { instanceColor } of [this.#seen, this.#present]) if (instanceColor) instanceColor.needsUpdate = true;
  }
}

/** The stage's shadow map covers only part of the arena, and would draw the whole crowd once more. */
function blobShadows(count: number): Copies {
  const disc = new CircleGeometry(0.5, 12).rotateX(-Math.PI / 2).translate(0, 0.01, 0);
  const colours = Array.from({ length: disc.attributes.position.count }, (_, at) => [0, 0, 0, at === 0 ? 0.6 : 0]);
  disc.setAttribute('color', new Float32BufferAttribute(colours.flat(), 4));
  return new Copies(disc, new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }), count);
}
