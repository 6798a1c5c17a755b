import type { BatchedMesh, BufferGeometry, InstancedMesh, Mesh } from 'three';
import { type DrawnMesh, type InstanceVisitor, PICKABLE } from '../scene/engine.js';
import type { GeometryShapes } from '../scene/geometry-cache.js';
import { type Picking, sidesOf, uniformSides } from '../scene/picking.js';
import { NO_SOURCE, type ShapeSource } from '../scene/shape-source.js';
import type { SkinPose } from '../scene/skin-pose.js';
import type { SkinSource } from '../scene/skin-source.js';
import type { ColliderTemplate } from '../scene/template.js';
import { keyOf } from '../scene/triangles.js';
import { batchSourceOf, DELETED, matricesOf } from './batch.js';
import { sourceOf } from './geometry.js';
import { currentShapesOf, type GeometryVersion, hasVersion, versionOf } from './geometry-version.js';
import { hasInstances, type Instances, instancesOf } from './instances.js';
import { drawnRanges, hasMaterials, type Materials, materialsOf, sideOf } from './materials.js';
import { Placement, type Placements } from './placement.js';
import { ThreePose } from './skin-pose.js';
import { skinSourceOf } from './skin-source.js';

/** The value of three.js's `StaticDrawUsage`. A renderer may upload any other attribute in every frame. */
const STATIC_DRAW_USAGE = 35044;

/** It extends its placement rather than holding one, which saves each sync a read from memory for each mesh. */
export class ThreeMesh extends Placement implements DrawnMesh {
  readonly #geometry: BufferGeometry;
  /** Undefined if the mesh has a shape of the caller's, and so its triangles play no part. */
  readonly #version: GeometryVersion | undefined;
  readonly #shapes: GeometryShapes | undefined;
  readonly #materials: Materials;
  readonly #layers: number;
  readonly #instances: Instances;
  readonly #trustsNeedsUpdate: boolean;
  readonly #rangesKey: string;
  readonly source: ShapeSource = NO_SOURCE;
  readonly picking: Picking;

  constructor(
    placements: Placements,
    mesh: Mesh,
    shape: ColliderTemplate['shape'],
    trustsNeedsUpdate: boolean,
    previous?: ThreeMesh,
  ) {
    super(placements, mesh);
    const { geometry, material } = mesh;
    const ranges = drawnRanges(mesh);
    this.#geometry = geometry;
    this.#materials = materialsOf(mesh);
    this.#layers = mesh.layers.mask;
    this.#instances = instancesOf(mesh);
    this.#trustsNeedsUpdate = trustsNeedsUpdate;
    this.#rangesKey = keyOf(ranges);
    const sides = Array.isArray(material) ? sidesOf(ranges) : uniformSides(sideOf(material));
    this.picking = { pickLayers: material ? this.#layers >>> 0 : 0, sides };
    if (typeof shape !== 'string') return;

    const isKept = previous?.hasSameGeometry() === true;
    const shapes = (isKept && previous.#shapes) || currentShapesOf(geometry);
    this.#version = versionOf(geometry);
    this.#shapes = shapes;
    if (this.#instances.kind === 'batched') return;
    // Exact triangles follow the mesh's pose, and a fitted shape keeps the one that it was made in.
    if (isKept && previous.#rangesKey === this.#rangesKey) this.source = previous.source;
    else this.source = (shape === 'mesh' && skinSourceOf(mesh, shapes, ranges)) || sourceOf(mesh, shapes, ranges);
  }

  get length(): number {
    return this.#instances.length;
  }

  override update(): number {
    const status = super.update();
    return this.isRaycastOff ? status & ~PICKABLE : status;
  }

  isCurrent(): boolean {
    const mesh = this.object as Mesh;
    return (
      this.hasSameGeometry() &&
      mesh.layers.mask === this.#layers &&
      hasMaterials(mesh, this.#materials) &&
      hasInstances(mesh, this.#instances)
    );
  }

  forEachInstance(visit: InstanceVisitor): void {
    const [instances, shapes] = [this.#instances, this.#shapes];
    if (instances.kind !== 'batched') {
      for (let index = 0; index < instances.length; index++) visit(index, this.source, true);
      return;
    }
    const { geometryIds, visible } = instances.layout;
    geometryIds.forEach((geometryId, index) => {
      if (geometryId === DELETED) return;
      visit(index, shapes ? batchSourceOf(this.object as BatchedMesh, shapes, geometryId) : NO_SOURCE, visible[index]);
    });
  }

  instanceMatrices(): Float32Array | undefined {
    const instances = this.#instances;
    if (instances.kind === 'plain') return undefined;
    if (instances.kind === 'batched') return matricesOf(this.object as BatchedMesh, instances.layout);
    return (this.object as InstancedMesh).instanceMatrix.array as Float32Array;
  }

  instanceVersion(): number | undefined {
    const instances = this.#instances;
    if (!this.#trustsNeedsUpdate || instances.kind !== 'instanced') return undefined;
    const { usage, version } = instances.attribute;
    return usage === STATIC_DRAW_USAGE ? version : undefined;
  }

  createPose(source: SkinSource): SkinPose {
    return new ThreePose(this.placements, this.object as Mesh, source, this.length);
  }

  private hasSameGeometry(): boolean {
    const version = this.#version;
    if (version === undefined) return true;
    const geometry = this.#geometry;
    return (this.object as Mesh).geometry === geometry && !this.#shapes?.isSuperseded && hasVersion(geometry, version);
  }
}
