import { readFileSync } from 'node:fs';

/**
 * A copy of the package with a module of its own, that module's raw exports, and a function that gives its memory's
 * size.
 */
export async function freshPackage(t) {
  const instantiate = t.mock.method(WebAssembly, 'instantiate');
  const copy = await import(`${import.meta.resolve('sweepcast/slim')}?${encodeURIComponent(t.name)}`);
  const wasm = readFileSync(new URL(import.meta.resolve('sweepcast/sweepcast.wasm')));
  await copy.init(wasm);
  const { instance } = await instantiate.mock.calls.find((call) => call.arguments[0] === wasm).result;
  return { ...copy, exports: instance.exports, bytes: () => instance.exports.memory.buffer.byteLength };
}
