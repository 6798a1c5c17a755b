// Turns the geometry of a mesh into shapes, and tells when it has changed.

import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { fingerprintOf } from '../scene/fingerprint.js';
import { type GeometryShapes, shapesOf } from '../scene/geometry-cache.js';
import { NO_SOURCE, ShapeSource } from '../scene/shape-source.js';
import { type Rig, SkinSource } from '../scene/skin-source.js';
import type { StampReader } from '../scene/stamp.js';
import { gatherTriangles, keyOf, type Triangles } from '../scene/triangles.js';
import type { Pass } from './placement.js';
import { cornerReader, isClockwise, type SubMeshRange } from './sub-meshes.js';

const NO_NUMBERS: ArrayLike<number> = [];

export interface MeshSource {
  source: ShapeSource;
  /** The cache that the source is in, if it is in one. */
  shapes?: GeometryShapes;
}

/** Exact triangles follow the mesh's pose, and a fitted shape keeps the one that the mesh has now. */
export function sourceOf(pass: Pass, mesh: Mesh, ranges: SubMeshRange[], isExact: boolean): MeshSource {
  const { geometry } = mesh;
  const isPosed = hasBones(mesh) || morphsOf(mesh).length > 0;
  const isSkin = isPosed && isExact && !isPosedHere(mesh);
  const positions = isPosed && !isSkin ? posedPositions(pass, mesh) : mesh.getVerticesData('position');
  if (!geometry || !positions || ranges.length === 0) return { source: NO_SOURCE };
  const read = () => readTriangles(mesh, ranges, positions);
  if (isPosed && !isExact) return { source: new ShapeSource(ranges, read) };

  const indices = fingerprintOf(mesh.getIndices() ?? NO_NUMBERS);
  const content = { positions: `${fingerprintOf(positions)}`, topology: `${positions.length} ${indices}` };
  // Copies of a model share their geometry, but each may have its own morph targets and materials.
  const shapes = shapesOf(isPosed && !isSkin ? mesh : geometry, content);
  const rig = isSkin
    ? [...boneArraysOf(mesh), ...morphsOf(mesh)].map((array) => fingerprintOf(array ?? NO_NUMBERS))
    : [];
  const modes = ranges.map(({ fillMode }) => fillMode);
  const key = JSON.stringify([
    keyOf(ranges),
    modes,
    mesh.isUnIndexed,
    isClockwise(mesh),
    rig,
    isSkin && mesh.numBoneInfluencers,
  ]);
  const create = () =>
    isSkin ? new SkinSource(ranges, read, (triangles) => readRig(mesh, triangles)) : new ShapeSource(ranges, read);
  return { source: shapes.source(key, create), shapes };
}

/** Babylon.js keeps no version of a buffer, so the positions of one that can be updated are hashed. */
export const readGeometry: StampReader<{ pass: Pass; mesh: Mesh; isExact: boolean }> = (
  { pass, mesh, isExact },
  stamp,
) => {
  const buffer = mesh.getVertexBuffer('position');
  stamp.note(buffer);
  if (!buffer) return;
  stamp.note(mesh.isUnIndexed);
  stamp.note(mesh.getTotalIndices() > 0 && mesh.getIndices());
  // `setIndices` makes a new buffer, even from an array that was edited in place.
  stamp.note(mesh.geometry?.getIndexBuffer());
  if (isExact && isPosedHere(mesh)) stamp.note(fingerprintOf(posedPositions(pass, mesh) ?? NO_NUMBERS));
  else if (buffer.isUpdatable()) stamp.note(fingerprintOf(mesh.getVerticesData('position') ?? NO_NUMBERS));
  stamp.note(hasBones(mesh) && mesh.getVertexBuffer('matricesIndices'));
  stamp.note(hasBones(mesh) && mesh.getVertexBuffer('matricesWeights'));
  stamp.note(mesh.numBoneInfluencers);
  const manager = mesh.morphTargetManager;
  for (let at = 0; manager && at < manager.numTargets; at++) stamp.note(manager.getTarget(at).getPositions());
};

export function posedPositions(pass: Pass, mesh: Mesh): ArrayLike<number> | null {
  if (mesh.skeleton) pass.prepare(mesh.skeleton);
  return mesh.getPositionData(hasBones(mesh), true);
}

/** Without shaders, Babylon.js writes the skinned positions into the mesh's own buffer. */
function hasBones(mesh: Mesh): boolean {
  return mesh.useBones && mesh.computeBonesUsingShaders;
}

/** A `skin` has four bones for each vertex. A mesh with more is posed by Babylon.js in each sync, and refitted. */
function isPosedHere(mesh: Mesh): boolean {
  return hasBones(mesh) && mesh.numBoneInfluencers > 4 && mesh.isVerticesDataPresent('matricesWeightsExtra');
}

function boneArraysOf(mesh: Mesh): (ArrayLike<number> | null)[] {
  return hasBones(mesh) ? [mesh.getVerticesData('matricesIndices'), mesh.getVerticesData('matricesWeights')] : [];
}

/** The positions of each morph target, or null for one that moves only normals or uvs. */
function morphsOf({ morphTargetManager: manager }: Mesh): (ArrayLike<number> | null)[] {
  return Array.from({ length: manager?.numTargets ?? 0 }, (_, at) => manager?.getTarget(at).getPositions() ?? null);
}

function readTriangles(mesh: Mesh, ranges: SubMeshRange[], positions: ArrayLike<number>): Triangles {
  const size = mesh.getVertexBuffer('position')?.getSize() ?? 3;
  const triangles = gatherTriangles(ranges, {
    vertexCount: Math.floor(positions.length / size),
    vertexOf: cornerReader(mesh),
    positionOf: (vertex) => ({
      x: positions[size * vertex],
      y: positions[size * vertex + 1],
      z: size < 3 ? 0 : positions[size * vertex + 2],
    }),
  });
  return { ...triangles, clockwise: isClockwise(mesh) };
}

function readRig(mesh: Mesh, { vertices, used }: Triangles): Rig {
  const gather = (array: ArrayLike<number>, size: number) =>
    Float32Array.from(
      { length: size * used.length },
      (_, at) => array[size * used[Math.floor(at / size)] + (at % size)],
    );
  const morphs = morphsOf(mesh).map((target) =>
    target ? gather(target, 3).map((value, at) => value - vertices[at]) : new Float32Array(vertices.length),
  );
  const [joints, weights] = boneArraysOf(mesh).map((array) => gather(array ?? NO_NUMBERS, 4));
  if (!joints) return { morphs };
  const usedWeights = weights.map((weight, at) => (at % 4 < mesh.numBoneInfluencers ? weight : 0));
  return { morphs, bones: { joints, weights: normalised(usedWeights) } };
}

/** Babylon.js blends whole matrices and then divides by w, which makes each vertex's weights sum to 1. */
function normalised(weights: Float32Array): Float32Array {
  return weights.map((weight, at) => {
    const first = at - (at % 4);
    return weight / (weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3] || 1);
  });
}
