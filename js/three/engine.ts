import type { Mesh, Object3D } from 'three';
import type { DrawnMesh, Engine, Followed } from '../scene/engine.js';
import type { ColliderTemplate } from '../scene/template.js';
import { ThreeMesh } from './drawn-mesh.js';
import { type Includable, isCoarse, isTriangleMesh, labelOf, thinKindOf } from './graph.js';
import { Placements } from './placement.js';
import { ThinObject } from './thin-object.js';

export class ThreeEngine implements Engine<Object3D, Mesh> {
  readonly #placements = new Placements();
  readonly #trustsNeedsUpdate: boolean;
  readonly #included: readonly unknown[];
  readonly isCoarse = isCoarse;
  readonly labelOf = labelOf;

  constructor(trustsNeedsUpdate = false, included: readonly Includable[] = []) {
    this.#trustsNeedsUpdate = trustsNeedsUpdate;
    this.#included = included;
  }

  /** Points, lines and sprites have a geometry and a material too, so those that are included pass for meshes. */
  isMesh(node: Object3D): node is Mesh {
    return isTriangleMesh(node) || (this.#included.length > 0 && this.#included.includes(thinKindOf(node)));
  }

  isPickOnly(mesh: Mesh): boolean {
    return thinKindOf(mesh) !== undefined;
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
    if (thinKindOf(mesh)) return new ThinObject(this.#placements, mesh, previous as ThinObject | undefined);
    return new ThreeMesh(this.#placements, mesh, shape, this.#trustsNeedsUpdate, previous as ThreeMesh | undefined);
  }
}
