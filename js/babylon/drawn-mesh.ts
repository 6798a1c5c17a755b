import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { DrawnMesh, InstanceVisitor } from '../scene/engine.js';
import { type Picking, sidesOf } from '../scene/picking.js';
import { NO_SOURCE, type ShapeSource } from '../scene/shape-source.js';
import type { SkinPose } from '../scene/skin-pose.js';
import type { SkinSource } from '../scene/skin-source.js';
import { Stamp } from '../scene/stamp.js';
import type { ColliderTemplate } from '../scene/template.js';
import { type MeshSource, readGeometry, sourceOf } from './geometry.js';
import { type Pass, Placement } from './placement.js';
import { BabylonPose } from './skin-pose.js';
import { drawnRanges, readSubMeshes } from './sub-meshes.js';

const NO_MATRICES = new Float32Array();

export class BabylonMesh extends Placement implements DrawnMesh {
  /** The mesh that has the geometry and the materials. For an `InstancedMesh` it is the source. */
  readonly #subject: { pass: Pass; mesh: Mesh; isExact: boolean };
  readonly #subMeshes: Stamp<Mesh>;
  /** Undefined if the mesh has a shape of the caller's, and so its triangles play no part. */
  readonly #geometry: Stamp<{ pass: Pass; mesh: Mesh; isExact: boolean }> | undefined;
  readonly #meshSource: MeshSource = { source: NO_SOURCE };
  readonly #hasThinInstances: boolean;
  readonly picking: Picking;
  readonly length: number;

  constructor(pass: Pass, node: AbstractMesh, shape: ColliderTemplate['shape'], previous?: BabylonMesh) {
    super(pass, node);
    const mesh = sourceMeshOf(node);
    const ranges = drawnRanges(mesh);
    this.#subject = { pass, mesh, isExact: shape === 'mesh' };
    this.#subMeshes = new Stamp(mesh, readSubMeshes);
    this.#hasThinInstances = node.hasThinInstances;
    this.picking = { pickLayers: node.layerMask >>> 0, sides: sidesOf(ranges) };
    this.length = instanceCountOf(node);
    if (typeof shape !== 'string') return;
    this.#geometry = new Stamp(this.#subject, readGeometry);
    this.#meshSource = previous?.hasSameTriangles()
      ? previous.#meshSource
      : sourceOf(pass, mesh, ranges, shape === 'mesh');
  }

  get source(): ShapeSource {
    return this.#meshSource.source;
  }

  isCurrent(): boolean {
    const node = this.node as AbstractMesh;
    return (
      node.layerMask >>> 0 === this.picking.pickLayers &&
      node.hasThinInstances === this.#hasThinInstances &&
      instanceCountOf(node) === this.length &&
      this.hasSameTriangles()
    );
  }

  forEachInstance(visit: InstanceVisitor): void {
    for (let index = 0; index < this.length; index++) visit(index, this.source, true);
  }

  instanceMatrices(): Float32Array | undefined {
    return thinMatricesOf(this.node as AbstractMesh);
  }

  instanceVersion(): undefined {
    return undefined;
  }

  createPose(source: SkinSource): SkinPose {
    return new BabylonPose(this.pass, this.#subject.mesh, source, this.length);
  }

  private hasSameTriangles(): boolean {
    return (
      !this.#meshSource.shapes?.isSuperseded &&
      this.#subMeshes.matches(this.#subject.mesh) &&
      this.#geometry?.matches(this.#subject) !== false
    );
  }
}

export function sourceMeshOf(node: AbstractMesh): Mesh {
  return node.isAnInstance ? (node as InstancedMesh).sourceMesh : (node as Mesh);
}

/** The public `thinInstanceGetWorldMatrices` makes an object for each instance, and misses edits to the buffer. */
export function thinMatricesOf(node: AbstractMesh): Float32Array | undefined {
  return node.hasThinInstances ? ((node as Mesh)._thinInstanceDataStorage.matrixData ?? NO_MATRICES) : undefined;
}

/** It is 0 for a mesh that only a shader places the instances of. */
function instanceCountOf(node: AbstractMesh): number {
  const matrices = thinMatricesOf(node);
  return matrices ? Math.floor(Math.min((node as Mesh).thinInstanceCount ?? 0, matrices.length / 16)) : 1;
}
