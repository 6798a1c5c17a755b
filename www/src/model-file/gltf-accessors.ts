// Reads accessors into packed arrays, in place of GLTFLoader. That misreads a sparse accessor over an interleaved view,
// and fails on a strided view that has no padding after its last element.

import { BufferAttribute } from 'three';
import { damage } from './damage.ts';
import type { Gltf } from './gltf-schema.ts';
import { checkAccessorSize } from './limits.ts';

export const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};

interface Elements {
  bufferView?: number;
  byteOffset: number;
  componentType: keyof typeof ARRAYS;
  type: keyof typeof COMPONENTS;
  count: number;
}

export async function readAccessor(
  { accessors, bufferViews }: Gltf,
  index: number,
  loadView: (index: number) => Promise<ArrayBuffer>,
): Promise<BufferAttribute> {
  const name = `accessors[${index}]`;

  /** Without a view, the elements are zeros. */
  async function packed({ bufferView, byteOffset, componentType, type, count }: Elements) {
    const size = COMPONENTS[type] * ARRAYS[componentType].BYTES_PER_ELEMENT;
    checkAccessorSize(name, count * size);
    const bytes = new Uint8Array(count * size);
    if (bufferView !== undefined && count > 0) {
      const source = new Uint8Array(await loadView(bufferView));
      const stride = bufferViews[bufferView].byteStride || size;
      if (stride < size)
        throw damage(`the elements of ${name} are longer than the stride of bufferViews[${bufferView}]`);
      if (byteOffset + (count - 1) * stride + size > source.length) {
        throw damage(`${name} reads past the end of bufferViews[${bufferView}]`);
      }
      for (let element = 0; element < count; element++) {
        const start = byteOffset + element * stride;
        for (let byte = 0; byte < size; byte++) bytes[element * size + byte] = source[start + byte];
      }
    }
    return new ARRAYS[componentType](bytes.buffer);
  }

  const accessor = accessors[index];
  const [array, width] = [await packed(accessor), COMPONENTS[accessor.type]];
  if (accessor.sparse) {
    const { count, indices, values } = accessor.sparse;
    const replacements = await packed({ ...accessor, ...values, count });
    for (const [at, element] of (await packed({ ...indices, type: 'SCALAR', count })).entries()) {
      if (element >= accessor.count)
        throw damage(`${name} replaces element ${element}, but has only ${accessor.count}`);
      array.set(replacements.subarray(at * width, (at + 1) * width), element * width);
    }
  }
  return new BufferAttribute(array, width, accessor.normalized);
}
