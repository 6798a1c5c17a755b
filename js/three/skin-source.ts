// Turns a geometry that has bones or morph targets into a `skin`. Every copy of a model shares one.

import { createGeometry, type Placed } from 'sweepcast/slim';
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Mesh, SkinnedMesh } from 'three';
import { attributeVersion } from './geometry-version.js';
import { atFaceIndices, checkCoordinates, type TriangleRange } from './shared/fit.js';
import { ShapeSource } from './shared/shape-source.js';
import { drawnRanges, readAttribute, readTriangles } from './triangles.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Its `'mesh'` is a skin, in the rest pose. */
export class SkinSource extends ShapeSource {
  readonly #geometry: BufferGeometry;
  readonly #hasBones: boolean;
  /** One more than the highest joint that has a weight. It is known once the shape has been built. */
  boneCount = 0;
  readonly morphCount: number;

  constructor(geometry: BufferGeometry, ranges: TriangleRange[], hasBones: boolean) {
    super(ranges, () => readTriangles(geometry, ranges));
    this.#geometry = geometry;
    this.#hasBones = hasBones;
    this.morphCount = morphsOf(geometry).length;
  }

  protected override build(): Placed {
    const geometry = this.#geometry;
    const { vertices, indices, used } = this.readTriangles();
    checkCoordinates(vertices);
    const morphs = morphsOf(geometry).map((target) => {
      const points = readAttribute(target, used, 3);
      return geometry.morphTargetsRelative ? points : points.map((value, at) => value - vertices[at]);
    });
    const bones = this.#hasBones ? this.#readBones(used) : {};
    const skin = { type: 'skin', vertices, indices: atFaceIndices(indices, this.ranges), morphs, ...bones } as const;
    return { type: 'geometry', geometry: createGeometry(skin) };
  }

  #readBones(used: number[]): { joints: Float32Array; weights: Float32Array } {
    const { skinIndex, skinWeight } = this.#geometry.attributes;
    const weights = readAttribute(skinWeight, used, 4);
    // An exporter may leave any number, even −1, in a joint that has no weight.
    const joints = readAttribute(skinIndex, used, 4).map((joint, at) => (weights[at] === 0 ? 0 : joint));
    this.boneCount = joints.reduce((highest, joint) => Math.max(highest, joint), 0) + 1;
    return { joints, weights };
  }
}

const caches = new WeakMap<BufferGeometry, { stamp: unknown[]; sources: Map<string, SkinSource> }>();

/** Returns undefined if neither bones nor morph targets can move the mesh. */
export function skinSourceOf(mesh: Mesh): SkinSource | undefined {
  const { geometry } = mesh;
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const hasBones = (mesh as SkinnedMesh).isSkinnedMesh === true && skinIndex !== undefined && skinWeight !== undefined;
  if ('isBatchedMesh' in mesh || (!hasBones && morphsOf(geometry).length === 0)) return undefined;

  const attributes = [position, geometry.index, skinIndex, skinWeight, ...morphsOf(geometry)];
  const stamp = [
    geometry.morphTargetsRelative,
    geometry.drawRange.start,
    geometry.drawRange.count,
    ...attributes,
    ...attributes.map(attributeVersion),
  ];
  let cache = caches.get(geometry);
  if (cache?.stamp.length !== stamp.length || cache.stamp.some((value, at) => value !== stamp[at])) {
    cache = { stamp, sources: new Map() };
    caches.set(geometry, cache);
  }
  const ranges = drawnRanges(geometry, mesh.material);
  const key = JSON.stringify([hasBones, ranges]);
  const source = cache.sources.get(key) ?? new SkinSource(geometry, ranges, hasBones);
  cache.sources.set(key, source);
  return source;
}

function morphsOf(geometry: BufferGeometry): Attribute[] {
  return geometry.morphAttributes.position ?? [];
}
