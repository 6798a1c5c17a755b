// What is built from a geometry's arrays, for the package and for three.js: once, however many colliders use it.

import { createGeometry, type Geometry, type Shape } from 'sweepcast';
import type { GeometryData } from './geometry-data.ts';
import type { Model, ShapeFields } from './shape-kind.ts';
import { skinShapeOf } from './skin-data.ts';

/** The inner key is the shape's other fields, since a heightfield's size is built into the package's geometry. */
const geometries = new Map<GeometryData, Map<string, Geometry>>();
const models = new Map<GeometryData, Model>();

export function dataOf(shape: ShapeFields): GeometryData | undefined {
  return shape.geometry as GeometryData | undefined;
}

/** The package's geometry, for a shape that has one. It lasts until `keepOnly` leaves it out. */
export function geometryOf(shape: ShapeFields): Geometry | undefined {
  const data = dataOf(shape);
  if (!data) return undefined;
  const { geometry: _, ...fields } = shape;
  const key = JSON.stringify(fields);
  const variants = geometries.get(data) ?? new Map<string, Geometry>();
  const geometry = variants.get(key) ?? createGeometry({ ...shapeOf(data), ...fields } as Shape);
  geometries.set(data, variants.set(key, geometry));
  return geometry;
}

function shapeOf(data: GeometryData): { type: string; parts?: object[] } {
  if (data.type === 'skin') return skinShapeOf(data);
  if (data.type !== 'compound') return data;
  return { ...data, parts: data.parts.map(({ shape, ...placed }) => ({ ...placed, ...shape })) };
}

export function modelOf<Data extends GeometryData>(data: Data, build: (data: Data) => Model): Model {
  const model = models.get(data) ?? build(data);
  models.set(data, model);
  return model;
}

/** Frees all that these shapes do not use. What an undo brings back is built again. */
export function keepOnly(shapes: ShapeFields[]): void {
  const used = new Set(shapes.flatMap((shape) => [dataOf(shape), geometryOf(shape)]));
  for (const [data, variants] of geometries) {
    for (const [key, geometry] of variants) {
      if (used.has(geometry)) continue;
      geometry.dispose();
      variants.delete(key);
    }
    if (variants.size === 0) geometries.delete(data);
  }
  for (const [data, { surface }] of models) {
    if (used.has(data)) continue;
    surface.dispose();
    models.delete(data);
  }
}
