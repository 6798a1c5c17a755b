/**
 * A file of this repository, in Node or in a browser.
 * @param {URL} url
 */
export async function bytesAt(url) {
  if (url.protocol !== 'file:') return new Uint8Array(await (await fetch(url)).arrayBuffer());
  const { readFile } = await import('node:fs/promises');
  return new Uint8Array(await readFile(url));
}
