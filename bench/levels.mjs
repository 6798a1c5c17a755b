// Real levels, by other people. The files are not in this repository: see docs/development.md.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BufferGeometry, Mesh } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { loadGltf } from './gltf.mjs';

export const LEVELS = ['collision-world.glb', 'dungeon.obj', 'nav_test.obj', 'test_map01.obj'];

/** The last is drawn at ten times the scale of a character. */
export const RAY_LEVELS = [...LEVELS, 'pandora.obj'];

/** @param {string} name */
export const pathOf = (name) => join(process.env.SWEEPCAST_DATA ?? '../shared/data', name);

/**
 * Why a level cannot be used, or false if it can.
 * @param {string} name
 */
export const absenceOf = (name) => !existsSync(pathOf(name)) && `${pathOf(name)} is not there`;

/**
 * All of a level's triangles, in world space, as one indexed geometry.
 * @param {string} name
 */
export async function loadLevel(name) {
  const path = pathOf(name);
  const root = name.endsWith('.obj') ? new OBJLoader().parse(readFileSync(path, 'utf8')) : (await loadGltf(path)).scene;
  root.updateMatrixWorld();
  /** @type {BufferGeometry[]} */
  const parts = [];
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const { attributes, index } = object.geometry;
    const part = new BufferGeometry().setAttribute('position', attributes.position.clone()).setIndex(index);
    parts.push(mergeVertices(part.applyMatrix4(object.matrixWorld), 1e-6));
  });
  return mergeGeometries(parts);
}

/**
 * The same, at the scale of a character that is 1.8 high.
 * @param {string} name
 */
export async function loadLevelToWalk(name) {
  const scale = LEVELS.includes(name) ? 1 : 0.1;
  return (await loadLevel(name)).scale(scale, scale, scale);
}
