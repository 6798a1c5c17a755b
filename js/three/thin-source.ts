// Turns `Points`, lines and sprites into shapes.

import { createGeometry, type Placed } from 'sweepcast/slim';
import type { BufferGeometry, InstancedBufferGeometry, Mesh, Sprite } from 'three';
import { MAX_COORDINATE } from '../scene/check.js';
import { type FittedType, fitShape } from '../scene/fit.js';
import { shapesOf } from '../scene/geometry-cache.js';
import { NO_SOURCE, ShapeSource } from '../scene/shape-source.js';
import { type Attribute, checkReadable, isReadable } from './attributes.js';
import { contentOf, currentShapesOf } from './geometry-version.js';

/** Points or segments, as a geometry stores them. */
interface Parts {
  count: number;
  /** The attribute of each end: one for a point, and two for a segment. */
  ends: Attribute[];
  vertexOf(part: number, end: number): number;
  /** What a `Raycaster` calls a part. */
  indexOf(part: number): number;
}

/** A source has no shape unless it has a range, and these have no triangles to give one. */
const SOMETHING = [{ start: 0, triangles: 0 }];

export function thinSourceOf(object: Mesh): ShapeSource {
  if ('isSprite' in object) return object.count > 1 ? NO_SOURCE : new SpriteSource(object as object as Sprite);
  const { geometry } = object;
  if ('isLineSegmentsGeometry' in geometry) return wideSourceOf(geometry as BufferGeometry as InstancedBufferGeometry);
  // Only a shader knows where the copies of an instanced geometry are.
  if (!geometry.attributes.position || 'isInstancedBufferGeometry' in geometry) return NO_SOURCE;
  const kind = ['isPoints', 'isLineSegments', 'isLineLoop'].find((flag) => flag in object) ?? 'isLine';
  return currentShapesOf(geometry).source(kind, () => new PartsSource(partsOf(geometry, kind), geometry.index));
}

function wideSourceOf(geometry: InstancedBufferGeometry): ShapeSource {
  const { instanceStart, instanceEnd } = geometry.attributes;
  if (!instanceStart || !instanceEnd) return NO_SOURCE;
  const [count, ends] = [Math.min(geometry.instanceCount, instanceStart.count), [instanceStart, instanceEnd]];
  const content = ends.every(isReadable) ? { positions: ends.map(contentOf).join(), topology: `${count}` } : undefined;
  const parts: Parts = { count, ends, vertexOf: (part) => part, indexOf: (part) => part };
  return shapesOf(geometry, content).source('wide', () => new PartsSource(parts, null));
}

function partsOf({ index, attributes: { position }, drawRange }: BufferGeometry, kind: string): Parts {
  const start = Math.max(drawRange.start, 0);
  const length = Math.max(Math.min(drawRange.start + drawRange.count, (index ?? position).count) - start, 0);
  const vertexAt = (place: number) => (index ? index.getX(start + place) : start + place);
  if (kind === 'isPoints') return { count: length, ends: [position], vertexOf: vertexAt, indexOf: vertexAt };
  const stride = kind === 'isLineSegments' ? 2 : 1;
  return {
    count: length < 2 ? 0 : Math.floor((length - (kind === 'isLine' ? 1 : 0)) / stride),
    ends: [position, position],
    vertexOf: (part, end) => vertexAt((part * stride + end) % length),
    indexOf: (part) => start + part * stride,
  };
}

class PartsSource extends ShapeSource {
  readonly #parts: Parts;
  readonly #index: Attribute | null;
  /** The parts that the shape has, if it lacks any. */
  #kept: number[] | undefined;

  constructor(parts: Parts, index: Attribute | null) {
    super(parts.count > 0 ? SOMETHING : [], NO_SOURCE.readTriangles);
    this.#parts = parts;
    this.#index = index;
  }

  override indexOf(part: number): number {
    return this.#parts.indexOf(this.#kept?.[part] ?? part);
  }

  protected override build(type: FittedType): Placed | undefined {
    const vertices = this.#readVertices();
    if (vertices.length === 0) return undefined;
    if (type !== 'mesh') return fitShape(type, { vertices, indices: new Uint32Array(), used: [] }, []);
    return {
      type: 'geometry',
      geometry: createGeometry({ type: this.#parts.ends.length > 1 ? 'lines' : 'points', vertices }),
    };
  }

  /** Scans mark a missing point with NaN, and particle systems park a dead one at infinity. Neither is drawn. */
  #readVertices(): Float32Array {
    const { count, ends, vertexOf } = this.#parts;
    for (const attribute of this.#index ? [...ends, this.#index] : ends) checkReadable(attribute);
    const vertices = new Float32Array(3 * ends.length * count);
    let [kept, filled]: [number[] | undefined, number] = [undefined, 0];
    for (let part = 0; part < count; part++) {
      let size = 0;
      for (let end = 0; end < ends.length; end++) {
        const attribute = ends[end];
        const vertex = vertexOf(part, end);
        const at = filled + 3 * end;
        vertices[at] = attribute.getX(vertex);
        vertices[at + 1] = attribute.getY(vertex);
        vertices[at + 2] = attribute.itemSize < 3 ? 0 : attribute.getZ(vertex);
        size = Math.max(size, Math.abs(vertices[at]), Math.abs(vertices[at + 1]), Math.abs(vertices[at + 2]));
      }
      if (size <= MAX_COORDINATE) {
        filled += 3 * ends.length;
        kept?.push(part);
      } else kept ??= Array.from({ length: part }, (_, earlier) => earlier);
    }
    this.#kept = kept;
    return vertices.subarray(0, filled);
  }
}

class SpriteSource extends ShapeSource {
  readonly #sprite: Placed;

  constructor({ center, material }: Sprite) {
    super(SOMETHING, NO_SOURCE.readTriangles);
    const constantSize = material.sizeAttenuation === false;
    this.#sprite = {
      type: 'sprite',
      anchorX: center.x,
      anchorY: center.y,
      angle: material.rotation ?? 0,
      constantSize,
    };
  }

  /** A fitted shape does not turn with the camera, so it is fitted to a cube as wide as the sprite. */
  protected override build(type: FittedType): Placed {
    if (type === 'mesh') return this.#sprite;
    return type === 'sphere' ? { type, radius: 0.5 } : { type: 'box', size: [1, 1, 1] };
  }
}
