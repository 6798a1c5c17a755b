// Makes Draco files, with the encoder that Babylon.js ships.

import { readFileSync } from 'node:fs';
import { GltfBuilder } from './models.mjs';

const DRACO = 'KHR_draco_mesh_compression';
const FOLDER = 'node_modules/@babylonjs/core/assets/Draco';

// With `process` hidden, the script does not look for CommonJS's globals.
const script = readFileSync(`${FOLDER}/draco_encoder_wasm_wrapper.js`, 'utf8');
const createEncoder = new Function('process', `${script}; return DracoEncoderModule;`)();
const draco = await createEncoder({ wasmBinary: readFileSync(`${FOLDER}/draco_encoder.wasm`) });

/** A glTF of triangles with nine numbers each, in their order and unrounded. `change` may damage the encoded bytes. */
export function dracoGltf(corners, change = (bytes) => bytes) {
  const count = corners.length / 3;
  const [builder, mesh, encoder] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.Encoder()];
  builder.AddFacesToMesh(
    mesh,
    count / 3,
    Uint32Array.from({ length: count }, (_, at) => at),
  );
  const id = builder.AddFloatAttributeToMesh(mesh, draco.POSITION, count, 3, corners);
  encoder.SetEncodingMethod(draco.MESH_SEQUENTIAL_ENCODING);
  const encoded = new draco.DracoInt8Array();
  const length = encoder.EncodeMeshToDracoBuffer(mesh, encoded);
  const bytes = Int8Array.from({ length }, (_, at) => encoded.GetValue(at));

  const gltf = new GltfBuilder();
  const POSITION = gltf.add('accessors', { componentType: 5126, type: 'VEC3', count });
  const indices = gltf.add('accessors', { componentType: 5125, type: 'SCALAR', count });
  const extensions = { [DRACO]: { bufferView: gltf.view(change(bytes)), attributes: { POSITION: id } } };
  gltf.root({ mesh: gltf.mesh({ POSITION }, { indices, extensions }) });
  Object.assign(gltf.json, { extensionsUsed: [DRACO], extensionsRequired: [DRACO] });
  return gltf;
}
