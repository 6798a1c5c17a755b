// Loads a glTF file in Node.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/**
 * @param {string} path
 * @param {object} [json] To load in place of the file.
 */
export function loadGltf(path, json) {
  const loader = new GLTFLoader().register((parser) => fromDisk(parser, dirname(path)));
  return loader.parseAsync(json ? JSON.stringify(json) : new Uint8Array(readFileSync(path)).buffer, '');
}

/**
 * Node can neither decode a picture nor fetch a file.
 * @param {import('three/addons/loaders/GLTFLoader.js').GLTFParser} parser
 * @param {string} folder
 */
function fromDisk(parser, folder) {
  const loadOwnChunk = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const { uri } = parser.json.buffers[index];
    if (uri === undefined) return loadOwnChunk(index);
    const bytes = uri.startsWith('data:') ? Buffer.from(uri.split(',')[1], 'base64') : readFileSync(join(folder, uri));
    return new Uint8Array(bytes).buffer;
  };
  return { name: 'from disk', loadTexture: async () => new Texture() };
}
