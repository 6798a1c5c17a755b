// A link holds the scene file itself, gzipped and in base64url. It stands after the `#`, so no server sees it.

import { base64urlnopad } from '@scure/base';
import { count } from '../ui/format.ts';
import { parseScene, type SceneData, writeScene } from './format.ts';
import { checkSize, MOST_BYTES } from './limits.ts';
import { Problem } from './problem.ts';

/** Firefox opens no address of more than 2²⁰ characters. */
const MOST_CHARACTERS = 1_000_000;

/** Throws a `Problem` if the scene is too large for a link. */
export async function packScene(scene: SceneData): Promise<string> {
  const packed = new Blob([writeScene(scene)]).stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const length = Math.ceil((4 * bytes.length) / 3);
  if (length > MOST_CHARACTERS) {
    throw new Problem(`its link would have ${count(length)} characters, and the limit is ${count(MOST_CHARACTERS)}`);
  }
  return base64urlnopad.encode(bytes);
}

/** Mail and chat wrap a long link, and take the punctuation after it for a part of it. */
export async function unpackScene(pasted: string): Promise<SceneData> {
  const [packed] = pasted.replace(/\s/g, '').split(/[^\w-]/, 1);
  return parseScene(await unpackText(packed));
}

async function unpackText(packed: string): Promise<string> {
  let size = 0;
  // A short link can unpack to gigabytes, so it is measured as it comes.
  const measure = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) output.terminate();
      else output.enqueue(chunk);
    },
  });
  let text: string;
  try {
    const bytes = new Blob([Uint8Array.from(base64urlnopad.decode(packed))]).stream();
    text = await new Response(bytes.pipeThrough(new DecompressionStream('gzip')).pipeThrough(measure)).text();
  } catch {
    throw new Problem('it is cut short or damaged. Ask for it again, or for the saved file');
  }
  checkSize(size);
  return text;
}
