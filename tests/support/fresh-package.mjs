import { readFileSync } from 'node:fs';

/** A copy of the package with a memory of its own, and the way to ask how many bytes that has. */
export async function freshPackage(t) {
  const instantiate = t.mock.method(WebAssembly, 'instantiate');
  const copy = await import(`${import.meta.resolve('sweepcast/slim')}?${encodeURIComponent(t.name)}`);
  const wasm = readFileSync(new URL(import.meta.resolve('sweepcast/sweepcast.wasm')));
  await copy.init(wasm);
  const { instance } = await instantiate.mock.calls.find((call) => call.arguments[0] === wasm).result;
  return { ...copy, bytes: () => instance.exports.memory.buffer.byteLength };
}
