import { World } from '../dist/index.js';
import { castersOf } from './sweepcast.mjs';

/**
 * A world that holds a geometry as one static mesh.
 * @param {import('three').BufferGeometry} geometry
 */
export function meshWorld({ attributes, index }) {
  const world = new World();
  world.add({ type: 'mesh', vertices: attributes.position.array, indices: index?.array, static: true });
  return { ...castersOf(world), free: () => world.dispose() };
}
