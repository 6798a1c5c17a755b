// Turns a model file into one mesh or one skin. It needs no page, and `load.ts` runs it in a worker.

import { BufferAttribute, BufferGeometry } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { type MeshData, MOST_COORDINATE } from '../colliders/geometry-data.ts';
import { Problem } from '../scene-file/problem.ts';
import { extensionOf } from './formats.ts';
import { readGltf } from './gltf.ts';
import { checkFileSize } from './limits.ts';
import type { Model, ModelOptions } from './model.ts';
import { readObj } from './obj.ts';

/** So small that only equal vertices are joined. */
const JOINING_TOLERANCE = 1e-15;

export type Step = 'reading' | 'parsing' | 'joining';

export interface ReadOptions extends ModelOptions {
  onStep?(step: Step): void;
}

/** `companions` are the files that a glTF may name. Throws a `Problem` for a file that cannot be used. */
export async function readModel(
  file: File,
  companions: File[],
  { onStep, ...options }: ReadOptions = {},
): Promise<Model> {
  checkFileSize(file);
  onStep?.('reading');
  const content = await contentOf(file);
  onStep?.('parsing');
  const { corners, skin, ...remarks } =
    typeof content === 'string' ? readObj(content) : await readGltf(content, companions, options);
  checkCorners(corners);
  onStep?.('joining');
  return { ...(skin ?? joined(corners)), ...remarks };
}

async function contentOf(file: File): Promise<string | ArrayBuffer> {
  try {
    return await (extensionOf(file) === '.obj' ? file.text() : file.arrayBuffer());
  } catch {
    throw new Problem('it is not a file that can be read');
  }
}

function checkCorners(corners: Float32Array): void {
  if (corners.length === 0) throw new Problem('it has no triangles. Points and lines cannot be used');
  const bad = corners.findIndex((value) => !(Math.abs(value) <= MOST_COORDINATE));
  if (bad < 0) return;
  const rule = 'a coordinate must be a number between -1e9 and 1e9';
  throw new Problem(`triangle ${Math.floor(bad / 9)} has a corner at ${corners[bad]}, and ${rule}`);
}

function joined(corners: Float32Array): MeshData {
  const loose = new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
  const { attributes, index } = mergeVertices(loose, JOINING_TOLERANCE);
  const indices = new Uint32Array((index as BufferAttribute).array);
  return { type: 'mesh', vertices: attributes.position.array as Float32Array, indices };
}
