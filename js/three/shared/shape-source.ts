import { contains, type Placed } from 'sweepcast/slim';
import { type FittedType, fitShape, type TriangleRange, type Triangles } from './fit.js';

/** The triangles of a geometry, read on demand, with a cache of the shapes that have been built from them. */
export class ShapeSource {
  readonly #shapes = new Map<FittedType, Placed>();
  protected readonly ranges: TriangleRange[];
  readonly readTriangles: () => Triangles;

  constructor(ranges: TriangleRange[], readTriangles: () => Triangles) {
    this.ranges = ranges;
    this.readTriangles = readTriangles;
  }

  /** Returns undefined if there are no triangles. */
  shape(type: FittedType): Placed | undefined {
    if (this.ranges.length === 0) return undefined;
    const cached = this.#shapes.get(type);
    if (cached && isUsable(cached)) return cached;
    const shape = this.build(type);
    this.#shapes.set(type, shape);
    return shape;
  }

  protected build(type: FittedType): Placed {
    return fitShape(type, this.readTriangles(), this.ranges);
  }
}

/** The caller may have disposed a geometry that `shapeOf` or `world.get` returned. Using it is the only way to tell. */
function isUsable(shape: Placed): boolean {
  try {
    contains(shape, [0, 0, 0]);
    return true;
  } catch {
    return false;
  }
}
