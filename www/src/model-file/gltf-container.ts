// Splits a .glb or a .gltf into its JSON and its binary part.

import { Problem } from '../scene-file/problem.ts';
import { damage } from './damage.ts';

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const [JSON_CHUNK, BINARY_CHUNK] = [0x4e4f534a, 0x004e4942];

export interface Container {
  json: Record<string, unknown>;
  binary?: ArrayBuffer;
}

export function containerOf(bytes: ArrayBuffer): Container {
  const start = new TextDecoder().decode(bytes.slice(0, 1024));
  if (/^\s*(\{|$)/.test(start)) return { json: jsonOf(bytes) };
  if (!start.startsWith('glTF')) {
    throw new Problem('it is not glTF, which is a GLB or JSON in UTF-8. Check its extension');
  }
  const chunks = chunksOf(bytes);
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw damage('it has no JSON part');
  return { json: jsonOf(text), binary: chunks.get(BINARY_CHUNK) };
}

function chunksOf(bytes: ArrayBuffer): Map<number, ArrayBuffer> {
  const view = new DataView(bytes);
  const word = (at: number) => view.getUint32(at, true);
  if (bytes.byteLength < HEADER_BYTES || word(8) > bytes.byteLength) throw new Problem('it is cut short');
  if (word(4) !== 2) throw new Problem('it is not glTF 2.0');
  const chunks = new Map<number, ArrayBuffer>();
  for (let start = HEADER_BYTES + CHUNK_HEADER_BYTES; start <= word(8); ) {
    const [end, type] = [start + word(start - CHUNK_HEADER_BYTES), word(start - 4)];
    if (end > bytes.byteLength) throw damage('one of its parts is longer than the file');
    if (type === JSON_CHUNK || type === BINARY_CHUNK) chunks.set(type, bytes.slice(start, end));
    start = end + CHUNK_HEADER_BYTES;
  }
  return chunks;
}

function jsonOf(bytes: ArrayBuffer): Container['json'] {
  try {
    return Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    // Each browser words its message differently, and not all of them give the place.
    const place = (error as Error).message.match(/line (\d+) column (\d+)/);
    throw new Problem(
      `it is cut short, or is not valid JSON${place ? ` at line ${place[1]}, column ${place[2]}` : ''}`,
    );
  }
}
