// Where a glTF's bytes may come from: the file itself, a data URI, or a file that came with it. Never the network.

import { Problem, shortened } from '../scene-file/problem.ts';
import { checkFileSize } from './limits.ts';

interface BufferDefinition {
  uri?: string;
  byteLength: number;
}

/** `binary` is the binary part of a GLB. */
export async function bytesOf(
  { uri, byteLength }: BufferDefinition,
  companions: File[],
  binary: ArrayBuffer | undefined,
): Promise<ArrayBuffer> {
  if (uri === undefined) return whole(binary, byteLength, 'its binary part');
  if (/^data:/i.test(uri)) return whole(await decodedData(uri), byteLength, 'its embedded data');
  const file = companionAt(uri, companions);
  const name = `"${shortened(file.name)}"`;
  checkFileSize(file, name);
  return whole(await file.arrayBuffer(), byteLength, name);
}

function whole(bytes: ArrayBuffer | undefined, byteLength: number, subject: string): ArrayBuffer {
  if (!bytes || bytes.byteLength < byteLength) throw new Problem(`${subject} is cut short`);
  return bytes;
}

async function decodedData(uri: string): Promise<ArrayBuffer> {
  try {
    return await (await fetch(uri)).arrayBuffer();
  } catch {
    throw new Problem('its embedded data is not valid base64');
  }
}

/** Dropped files have no folders, so only the last part of the path counts. */
function companionAt(uri: string, companions: File[]): File {
  if (/^([a-z][a-z\d+.-]+:|\/\/)/i.test(uri)) {
    throw new Problem(`it needs "${shortened(uri, 120)}", and nothing is fetched from the network`);
  }
  const name = unescaped(uri).replace(/.*[/\\]/s, '');
  const folded = (text: string) => text.normalize().toLowerCase();
  const file =
    companions.find((file) => file.name === name) ?? companions.find((file) => folded(file.name) === folded(name));
  if (!file) throw new Problem(`it needs "${shortened(name, 120)}". Drop or choose the two files together`);
  return file;
}

/** Some exporters leave a name's own "%" as it is. */
function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
