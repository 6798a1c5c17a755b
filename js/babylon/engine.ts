import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { DrawnMesh, Engine, Followed } from '../scene/engine.js';
import type { ColliderTemplate } from '../scene/template.js';
import { BabylonMesh } from './drawn-mesh.js';
import { isAbstractMesh, Pass, Placement } from './placement.js';

export type Root = Scene | Node;

/** The triangles of these are not what they draw. */
const NOT_TRIANGLES = /LinesMesh|GreasedLine|GaussianSplatting/;

export class BabylonEngine implements Engine<Root, AbstractMesh> {
  readonly #pass = new Pass();

  beginPass(): void {
    this.#pass.begin();
  }

  /** A scene's own lists also hold the nodes that are attached to bones, which are under none of its root nodes. */
  forEachNode(root: Root, visit: (node: Root) => void): void {
    visit(root);
    const lists = isScene(root) ? [root.transformNodes, root.meshes] : [root.getDescendants()];
    for (const nodes of lists) for (const node of nodes) visit(node);
  }

  parentOf(node: Root): Root | null {
    return isScene(node) ? null : (node.parent ?? node.getScene());
  }

  isMesh(node: Root): node is AbstractMesh {
    return !isScene(node) && isAbstractMesh(node) && !NOT_TRIANGLES.test(node.getClassName());
  }

  isCoarse(mesh: AbstractMesh, root: Root): boolean {
    return mesh !== root && mesh.isBlocked;
  }

  isDisposed(node: Root): boolean {
    return isScene(node) ? node.isDisposed : node.isDisposed();
  }

  labelOf(node: Root): string {
    return isScene(node) ? 'Scene' : `${isAbstractMesh(node) ? 'Mesh' : 'Node'} ${JSON.stringify(node.name)}`;
  }

  follow(node: Root): Followed {
    return new Placement(this.#pass, node as Node);
  }

  read(mesh: AbstractMesh, shape: ColliderTemplate['shape'], previous?: DrawnMesh): DrawnMesh {
    return new BabylonMesh(this.#pass, mesh, shape, previous as BabylonMesh | undefined);
  }
}

function isScene(root: Root): root is Scene {
  return 'rootNodes' in root;
}
