import { kindOf } from '../colliders/catalogue.ts';
import { type Entry, newEntry } from '../colliders/entry.ts';
import { parseScene, type SceneData } from '../scene-file/format.ts';
import file from './example.json?raw';

/** Shapes as the Add panel makes them, whose lists are too long to repeat in the file. */
const EXHIBITS: Record<string, Partial<Entry>> = {
  cone: { name: 'Bollard', position: [-2.7, 0.5, 5], scale: [0.7, 0.7, 0.7], static: true },
  ellipsoid: { name: 'Pebble', position: [1.1, 0.3, 5.6], scale: [0.7, 0.7, 0.7], static: true },
  voxels: { name: 'Blocks', position: [0.2, 0.02, -5.8], scale: [1.4, 1.4, 1.4], static: true },
  compound: { name: 'Table', position: [-4, 0.52, 3.3], static: true },
  skin: { name: 'Tentacle', position: [4.7, 0.85, 2.6] },
  points: { name: 'Midges', position: [-5.2, 3.7, -1.8], scale: [0.8, 0.8, 0.8], spin: 15 },
  lines: { name: 'Spring', position: [4.8, 0.75, -2.9], static: true },
};

/** The scene of a first visit, which has every shape. */
export function example(): SceneData {
  const { camera, entries } = parseScene(file);
  const exhibits = Object.entries(EXHIBITS).map(([type, changes]) => newEntry(kindOf(type), changes));
  return { camera, entries: [...entries, ...exhibits] };
}
