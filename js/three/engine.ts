import type { Mesh, Object3D } from 'three';
import type { DrawnMesh, Engine, Followed } from '../scene/engine.js';
import type { ColliderTemplate } from '../scene/template.js';
import { ThreeMesh } from './drawn-mesh.js';
import { isCoarse, isTriangleMesh, labelOf } from './graph.js';
import { Placements } from './placement.js';

export class ThreeEngine implements Engine<Object3D, Mesh> {
  readonly #placements = new Placements();
  readonly #trustsNeedsUpdate: boolean;
  readonly isMesh = isTriangleMesh;
  readonly isCoarse = isCoarse;
  readonly labelOf = labelOf;

  constructor(trustsNeedsUpdate = false) {
    this.#trustsNeedsUpdate = trustsNeedsUpdate;
  }

  beginPass(): void {
    this.#placements.pass++;
  }

  forEachNode(root: Object3D, visit: (node: Object3D) => void): void {
    visit(root);
    const { children } = root;
    for (let index = 0; index < children.length; index++) this.forEachNode(children[index], visit);
  }

  parentOf(node: Object3D): Object3D | null {
    return node.parent;
  }

  /** A three.js object can always be used again. */
  isDisposed(): boolean {
    return false;
  }

  follow(node: Object3D): Followed {
    return this.#placements.of(node);
  }

  read(mesh: Mesh, shape: ColliderTemplate['shape'], previous?: DrawnMesh): DrawnMesh {
    return new ThreeMesh(this.#placements, mesh, shape, this.#trustsNeedsUpdate, previous as ThreeMesh | undefined);
  }
}
