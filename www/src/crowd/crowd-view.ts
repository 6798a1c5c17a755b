import {
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';
import { CUBE, CUBE_EDGES } from '../colliders/models.ts';
import { Lines } from '../stage/lines.ts';
import { palette } from '../stage/palette.ts';
import type { Crowd } from './crowd.ts';

const SURFACE = new MeshLambertMaterial();
/** The more there are, the fewer pixels each has. */
const SPHERES = [
  { upTo: 1000, geometry: new SphereGeometry(0.5, 24, 16) },
  { upTo: 10_000, geometry: new SphereGeometry(0.5, 12, 8) },
  { upTo: Infinity, geometry: new SphereGeometry(0.5, 7, 4) },
];

/** Draws a crowd as two instanced meshes, and its room. */
export class CrowdView extends Group {
  readonly #spheres: InstancedMesh;
  readonly #boxes: InstancedMesh;
  readonly #room = new Lines({ color: palette.line, linewidth: 1.25 }, CUBE_EDGES);

  constructor(readonly crowd: Crowd) {
    super();
    const [{ geometry }] = SPHERES.filter(({ upTo }) => crowd.count <= upTo);
    this.#spheres = instanced(geometry, Math.ceil(crowd.count / 2));
    this.#boxes = instanced(CUBE.surface, Math.floor(crowd.count / 2));
    this.add(this.#spheres, this.#boxes, this.#room);
  }

  update(colourOf: (index: number) => Color, scaleOf: (index: number) => number = () => 1): void {
    const { crowd } = this;
    const [position, rotation, size, matrix] = [new Vector3(), new Quaternion(), new Vector3(), new Matrix4()];
    for (let index = 0; index < crowd.count; index++) {
      position.fromArray(crowd.positions, 3 * index);
      rotation.fromArray(crowd.rotations, 4 * index);
      size.fromArray(crowd.sizes, 3 * index).multiplyScalar(scaleOf(index));
      const mesh = crowd.isSphere(index) ? this.#spheres : this.#boxes;
      mesh.setMatrixAt(index >> 1, matrix.compose(position, rotation, size));
      mesh.setColorAt(index >> 1, colourOf(index));
    }
    for (const mesh of [this.#spheres, this.#boxes]) uploadInstances(mesh);
    // The room holds their centres, and the walls are drawn round the rest.
    this.#room.scale.copy(crowd.room).addScalar(1.6);
  }
}

export function instanced(geometry: BufferGeometry, count: number): InstancedMesh {
  const mesh = new InstancedMesh(geometry, SURFACE, count);
  mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  // three.js measures an instanced mesh once, and these move.
  mesh.frustumCulled = false;
  return mesh;
}

export function uploadInstances({ instanceMatrix, instanceColor }: InstancedMesh): void {
  instanceMatrix.needsUpdate = true;
  if (instanceColor) instanceColor.needsUpdate = true;
}
