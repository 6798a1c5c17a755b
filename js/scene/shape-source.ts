import { createGeometry, type Placed } from 'sweepcast/slim';
import { checkCoordinates, type FittedType, fitShape } from './fit.js';
import type { TriangleRange, Triangles } from './triangles.js';
import { validate } from './validate.js';

/** The triangles of a geometry, read on demand, with a cache of the shapes that have been built from them. */
export class ShapeSource {
  readonly #shapes = new Map<FittedType, Placed | undefined>();
  /** A mesh with the same triangles on other vertices, which is quicker to refit than a new one is to build. */
  #base: Placed | undefined;
  protected readonly ranges: TriangleRange[];
  readonly readTriangles: () => Triangles;

  constructor(ranges: TriangleRange[], readTriangles: () => Triangles) {
    this.ranges = ranges;
    this.readTriangles = readTriangles;
  }

  get isEmpty(): boolean {
    return this.ranges.length === 0;
  }

  /** Returns undefined if there are no triangles. The shape's `geometry` must not reach the caller: see `release`. */
  shape(type: FittedType): Placed | undefined {
    if (this.isEmpty) return undefined;
    if (!this.#shapes.has(type)) this.#shapes.set(type, withPrivateHandle(this.build(type)));
    return this.#shapes.get(type);
  }

  /** The engine's number for a hit's `part`. */
  indexOf(part: number): number {
    return part;
  }

  /** Takes over from a source that differs only in its vertices. */
  succeed(earlier: ShapeSource | undefined): void {
    if (!earlier) return;
    this.#base = earlier.#shapes.get('mesh');
    earlier.#shapes.delete('mesh');
    earlier.release();
  }

  /** Lets go of the shapes. Colliders that use one keep it. */
  release(): void {
    for (const shape of [this.#base, ...this.#shapes.values()]) dispose(shape);
    this.#base = undefined;
    this.#shapes.clear();
  }

  protected build(type: FittedType): Placed | undefined {
    const triangles = this.readTriangles();
    checkCoordinates(triangles.vertices);
    if (type !== 'mesh' || !this.#base) return fitShape(type, triangles, this.ranges);
    const refitted = validate(this.#base, { vertices: triangles.vertices });
    dispose(this.#base);
    this.#base = undefined;
    return refitted.type === 'geometry' ? { type: 'geometry', geometry: refitted.geometry } : refitted;
  }
}

/** The source of a mesh that has no triangles, or whose triangles are not needed. */
export const NO_SOURCE = new ShapeSource([], () => ({
  vertices: new Float32Array(),
  indices: new Uint32Array(),
  used: [],
}));

/** `world.get` hands out a geometry's first handle, and never a later one, so only this source can dispose the copy. */
function withPrivateHandle(shape: Placed | undefined): Placed | undefined {
  if (shape?.type !== 'geometry') return shape;
  const geometry = createGeometry(shape);
  dispose(shape);
  return { type: 'geometry', geometry };
}

function dispose(shape: Placed | undefined): void {
  if (shape?.type === 'geometry') shape.geometry.dispose();
}
