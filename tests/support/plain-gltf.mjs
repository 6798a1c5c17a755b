// Rewrites a glTF model as JSON that any engine can load in Node: with its buffers inside, no textures and no Draco.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const DRACO = 'KHR_draco_mesh_compression';
const [FLOAT, UNSIGNED_INT] = [5126, 5125];

export async function plainGltf(path) {
  const file = readFileSync(path);
  const jsonLength = path.endsWith('.glb') && file.readUInt32LE(12);
  const text = jsonLength ? file.subarray(20, 20 + jsonLength) : file;
  const json = JSON.parse(text, (key, value) => (/Texture$|^textures$|^images$/.test(key) ? undefined : value));
  const buffers = json.buffers.map(({ uri }) => {
    if (uri === undefined) return file.subarray(28 + jsonLength);
    return uri.startsWith('data:') ? Buffer.from(uri.split(',')[1], 'base64') : readFileSync(join(dirname(path), uri));
  });
  if (json.extensionsUsed?.includes(DRACO)) await decompress(json, buffers);
  const inline = (bytes) => ({
    byteLength: bytes.length,
    uri: `data:application/octet-stream;base64,${bytes.toString('base64')}`,
  });
  return { ...json, buffers: buffers.map(inline), extensionsUsed: [], extensionsRequired: [] };
}

/** three.js ships the decoder as a script, and its own loader needs a web worker. */
function loadDraco() {
  const source = readFileSync('node_modules/three/examples/jsm/libs/draco/gltf/draco_decoder.js', 'utf8');
  const create = new Function('require', '__dirname', `${source}; return DracoDecoderModule;`)(
    createRequire(import.meta.url),
    '.',
  );
  return new Promise((resolve) => create({ onModuleLoaded: (draco) => resolve({ draco }) }));
}

async function decompress(json, buffers) {
  const { draco } = await loadDraco();
  const store = (index, array, componentType, count) => {
    const buffer = buffers.push(Buffer.from(array.buffer)) - 1;
    const bufferView = json.bufferViews.push({ buffer, byteLength: array.byteLength }) - 1;
    Object.assign(json.accessors[index], { bufferView, byteOffset: 0, componentType, count });
  };
  for (const primitive of json.meshes.flatMap(({ primitives }) => primitives)) {
    const { bufferView, attributes } = primitive.extensions[DRACO];
    const { buffer, byteOffset = 0, byteLength } = json.bufferViews[bufferView];
    const [decoder, mesh, face] = [new draco.Decoder(), new draco.Mesh(), new draco.DracoInt32Array()];
    decoder.DecodeArrayToMesh(
      new Int8Array(buffers[buffer].subarray(byteOffset, byteOffset + byteLength)),
      byteLength,
      mesh,
    );
    const indices = Uint32Array.from({ length: 3 * mesh.num_faces() }, (_, at) => {
      decoder.GetFaceFromMesh(mesh, Math.floor(at / 3), face);
      return face.GetValue(at % 3);
    });
    store(primitive.indices, indices, UNSIGNED_INT, indices.length);
    for (const [name, id] of Object.entries(attributes)) {
      const values = new draco.DracoFloat32Array();
      decoder.GetAttributeFloatForAllPoints(mesh, decoder.GetAttributeByUniqueId(mesh, id), values);
      const floats = Float32Array.from({ length: values.size() }, (_, at) => values.GetValue(at));
      store(primitive.attributes[name], floats, FLOAT, mesh.num_points());
    }
    primitive.extensions = undefined;
  }
}
