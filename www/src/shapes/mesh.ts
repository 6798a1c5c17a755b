import { Torus } from 'lucide';
import { TorusGeometry } from 'three';
import { faceted, surfaceOf } from '../colliders/faceted.ts';
import { modelOf } from '../colliders/geometry-cache.ts';
import type { MeshData } from '../colliders/geometry-data.ts';
import { defineShape } from '../colliders/shape-kind.ts';
import { count } from '../ui/format.ts';

function ring(): MeshData {
  const { attributes, index } = new TorusGeometry(0.65, 0.25, 6, 12);
  return {
    type: 'mesh',
    vertices: attributes.position.array as Float32Array,
    indices: Uint32Array.from(index?.array ?? []),
  };
}

const meshModel = ({ vertices, indices }: MeshData) => faceted(surfaceOf(vertices, indices), 'shell');

export default defineShape({
  type: 'mesh',
  label: 'Mesh',
  icon: Torus,
  order: 110,
  hasTriangles: true,
  remark: 'A mesh is hollow, unless it is made solid.',
  initial: { geometry: ring() },
  facts: ({ geometry }) => [['Triangles', count(geometry.indices.length / 3)]],
  parts: ({ geometry }, { matrix }) => [{ model: modelOf(geometry, meshModel), matrix }],
});
