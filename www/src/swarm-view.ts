import {
  BoxGeometry,
  type BufferGeometry,
  EdgesGeometry,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  MeshLambertMaterial,
  Object3D,
  SphereGeometry,
} from 'three';
import { palette } from './palette.ts';
import type { Swarm } from './swarm.ts';

const SPHERE = new SphereGeometry(0.5, 16, 10);
const BOX = new BoxGeometry();
const EDGES = new EdgesGeometry(BOX);
const SURFACE = new MeshLambertMaterial();
const LINE = new LineBasicMaterial({ color: palette.line });

/** Draws a swarm as two instanced meshes. */
export class SwarmView {
  readonly root = new Group();
  readonly #spheres: InstancedMesh;
  readonly #boxes: InstancedMesh;

  constructor(readonly swarm: Swarm) {
    this.#spheres = instanced(SPHERE, Math.ceil(swarm.count / 2));
    this.#boxes = instanced(BOX, Math.floor(swarm.count / 2));
    const room = new LineSegments(EDGES, LINE);
    room.scale.setScalar(swarm.side + 2);
    this.root.add(this.#spheres, this.#boxes, room);
  }

  update(selected: number | undefined): void {
    const { swarm } = this;
    const placement = new Object3D();
    for (let index = 0; index < swarm.count; index++) {
      placement.position.fromArray(swarm.positions, 3 * index);
      placement.quaternion.fromArray(swarm.rotations, 4 * index);
      placement.scale.fromArray(swarm.sizes, 3 * index);
      placement.updateMatrix();
      const mesh = swarm.isSphere(index) ? this.#spheres : this.#boxes;
      const colour = swarm.contacts[index] > 0 ? palette.touching : palette.idle;
      mesh.setMatrixAt(index >> 1, placement.matrix);
      mesh.setColorAt(index >> 1, index === selected ? palette.selected : colour);
    }
    for (const { instanceMatrix, instanceColor } of [this.#spheres, this.#boxes]) {
      instanceMatrix.needsUpdate = true;
      if (instanceColor) instanceColor.needsUpdate = true;
    }
  }

  dispose(): void {
    this.root.removeFromParent();
    this.#spheres.dispose();
    this.#boxes.dispose();
  }
}

function instanced(geometry: BufferGeometry, count: number): InstancedMesh {
  const mesh = new InstancedMesh(geometry, SURFACE, count);
  // three.js measures an instanced mesh once, and these move.
  mesh.frustumCulled = false;
  return mesh;
}
