// Decodes Draco meshes on this thread. three.js's DRACOLoader would start workers of its own and fetch its decoder.

import createDraco, { type Draco } from 'virtual:draco-decoder';
import { BufferAttribute, BufferGeometry } from 'three';
import { Problem } from '../scene-file/problem.ts';
import { damage } from './damage.ts';
import { checkTriangleCount } from './limits.ts';

const ARRAYS = { Int8Array, Uint8Array, Int16Array, Uint16Array, Uint32Array, Float32Array };
const UNDECODABLE = 'its Draco data cannot be decoded';

/** Both are keyed by three.js's name for an attribute. */
type Ids = Record<string, number>;
type Types = Record<string, keyof typeof ARRAYS>;

let loading: Promise<Draco> | undefined;

/** The two methods of DRACOLoader that GLTFLoader calls. */
export const dracoLoader = {
  preload(): void {},
  decodeDracoFile(
    bytes: ArrayBuffer,
    onLoad: (geometry: BufferGeometry) => void,
    ids: Ids,
    types: Types,
    _colourSpace: string,
    onError: (error: unknown) => void,
  ): void {
    loading ??= createDraco();
    loading
      .then((draco) => decode(draco, bytes, ids, types))
      .then(onLoad, (error) => onError(error instanceof Problem ? error : damage(UNDECODABLE)));
  },
};

function decode(draco: Draco, bytes: ArrayBuffer, ids: Ids, types: Types): BufferGeometry {
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  try {
    if (!decoder.DecodeArrayToMesh(new Int8Array(bytes), bytes.byteLength, mesh).ok()) throw damage(UNDECODABLE);
    checkTriangleCount(mesh.num_faces());
    const indices = copied(draco, 'Uint32Array', 3 * mesh.num_faces(), (size, out) =>
      decoder.GetTrianglesUInt32Array(mesh, size, out),
    );
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    for (const [name, type] of Object.entries(types)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, ids[name]);
      const width = name === 'position' ? 3 : 4;
      if (attribute.ptr === 0 || attribute.num_components() !== width)
        throw damage('its Draco data lacks an attribute that it names');
      const dataType = draco[`DT_${type.replace('Array', '').toUpperCase()}`];
      const values = copied(draco, type, width * mesh.num_points(), (size, out) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, dataType, size, out),
      );
      geometry.setAttribute(name, new BufferAttribute(values, width));
    }
    return geometry;
  } finally {
    for (const object of [mesh, decoder]) draco.destroy(object);
  }
}

/** Lets `fill` write into the decoder's memory, and copies the numbers out. */
function copied(draco: Draco, type: keyof typeof ARRAYS, length: number, fill: (size: number, out: number) => boolean) {
  const size = length * ARRAYS[type].BYTES_PER_ELEMENT;
  const address = draco._malloc(size);
  if (!address || !fill(size, address)) throw damage(UNDECODABLE);
  const values = new ARRAYS[type](draco.HEAPU8.buffer.slice(address, address + size));
  draco._free(address);
  return values;
}
