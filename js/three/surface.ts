// The shapes of a geometry, each built once however many meshes, worlds and calls ask for it.

import { contains, type Placed } from 'sweepcast/slim';
import type { BufferGeometry, Mesh, SkinnedMesh } from 'three';
import { checkKind, invalid } from './check.js';
import { type Fit, fitShape, isFit } from './fit.js';
import { Refresher } from './graph.js';
import { drawnRuns, type Run, readTriangles, type Triangles, type VertexReader } from './triangles.js';

/**
 * A shape for a geometry as it is now, in its own space: its triangles by default, or the hull, box or sphere round
 * them. A box or sphere comes with the `offset` of its centre. Each is built once, and again only after the geometry has
 * changed. There is nothing to free.
 */
export function shapeOf(geometry: BufferGeometry, as: 'mesh' | 'convex' | 'box' | 'sphere' = 'mesh'): Placed {
  checkKind(geometry, 'BufferGeometry', 'geometry');
  if (!isFit(as)) throw invalid('as must be one of "mesh", "convex", "box", "sphere"');
  const shape = sharedSurface(geometry, drawnRuns(geometry)).shape(as);
  if (!shape) throw invalid('geometry has no triangles');
  // A copy, so that the caller's changes cannot reach the cache.
  return shape.type === 'geometry' ? { ...shape } : JSON.parse(JSON.stringify(shape));
}

/** Some triangles, and the shapes that have been built from them. */
export class Surface {
  readonly #shapes = new Map<Fit, Placed>();
  readonly #runs: Run[];
  readonly read: () => Triangles;

  constructor(runs: Run[], read: () => Triangles) {
    this.#runs = runs;
    this.read = read;
  }

  /** Undefined if there are no triangles. */
  shape(fit: Fit): Placed | undefined {
    if (this.#runs.length === 0) return undefined;
    const known = this.#shapes.get(fit);
    if (known && isUsable(known)) return known;
    const shape = fitShape(fit, this.read(), this.#runs);
    this.#shapes.set(fit, shape);
    return shape;
  }
}

/** `shapeOf` and `world.get` hand out the geometry, so the caller may have disposed it. Only using it tells. */
function isUsable(shape: Placed): boolean {
  try {
    contains(shape, [0, 0, 0]);
    return true;
  } catch {
    return false;
  }
}

/** What a mesh draws now. A mesh in a pose shares it with no other. */
export function surfaceOf(mesh: Mesh): Surface {
  const { geometry } = mesh;
  const runs = drawnRuns(geometry, mesh.material);
  if (!isPosed(mesh)) return sharedSurface(geometry, runs);
  return new Surface(runs, () => readTriangles(geometry, runs, posedVertices(mesh)));
}

function isPosed(mesh: Mesh): boolean {
  const { attributes, morphAttributes } = mesh.geometry;
  if ('isInstancedMesh' in mesh) return false;
  if ((mesh as SkinnedMesh).skeleton && attributes.skinIndex) return true;
  return morphAttributes.position !== undefined && mesh.morphTargetInfluences?.some((weight) => weight !== 0) === true;
}

function posedVertices(mesh: Mesh): VertexReader {
  const refresher = new Refresher();
  for (const bone of (mesh as Partial<SkinnedMesh>).skeleton?.bones ?? []) refresher.refresh(bone);
  // Only this call renews a skin's `bindMatrixInverse`.
  mesh.updateMatrixWorld();
  const point = mesh.position.clone();
  return (vertex) => mesh.getVertexPosition(vertex, point);
}

/** The inner key is the runs, as meshes that share a geometry may draw different groups of it. */
const surfaces = new WeakMap<BufferGeometry, { stamp: unknown[]; byRuns: Map<string, Surface> }>();

function sharedSurface(geometry: BufferGeometry, runs: Run[]): Surface {
  const stamp = [...stampOf(geometry), geometry.drawRange.start, geometry.drawRange.count];
  let known = surfaces.get(geometry);
  if (!known || !areEqual(known.stamp, stamp)) {
    known = { stamp, byRuns: new Map() };
    surfaces.set(geometry, known);
  }
  const key = JSON.stringify(runs);
  const surface = known.byRuns.get(key) ?? new Surface(runs, () => readTriangles(geometry, runs));
  known.byRuns.set(key, surface);
  return surface;
}

/** Differs once the positions or the index have been replaced, or marked with `needsUpdate`. */
export function stampOf({ index, attributes: { position } }: BufferGeometry): unknown[] {
  const store = position && 'data' in position ? position.data : position;
  return [position, store?.version, index, index?.version];
}

export function areEqual(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
