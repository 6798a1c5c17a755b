import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, normalizePath, type Plugin } from 'vite';

const LICENCES = 'licenses.md';

const inRepository = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const ENGINE = ['index', 'slim'].map((entry) => normalizePath(inRepository(`dist/${entry}.js`)));

/** three.js ships the Draco decoder as a classic script and a WebAssembly file. This makes one module of the two. */
function dracoDecoder(): Plugin {
  const id = 'virtual:draco-decoder';
  const read = (name: string, encoding: BufferEncoding) =>
    readFileSync(inRepository(`node_modules/three/examples/jsm/libs/draco/gltf/${name}`), encoding);
  // The script looks for these globals to tell that it is in Node or CommonJS, and must find none of them.
  const source = () => `
    let process, require, module, exports;
    ${read('draco_wasm_wrapper.js', 'utf8')}
    const base64 = '${read('draco_decoder.wasm', 'base64')}';
    export default () => DracoDecoderModule({ wasmBinary: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });`;
  return {
    name: 'draco-decoder',
    resolveId: (name) => (name === id ? `\0${id}` : undefined),
    load: (name) => (name === `\0${id}` ? source() : undefined),
  };
}

/** Vite lists the licences of packages, and the decoder is Google's work inside three.js's package. */
const dracoLicence: Plugin = {
  name: 'draco-licence',
  writeBundle({ dir = '' }) {
    const text = readFileSync(inRepository('LICENSE-APACHE'), 'utf8');
    appendFileSync(join(dir, LICENCES), `\n## Draco decoder, by Google (Apache-2.0)\n\n${text}`);
  },
};

export default defineConfig({
  base: './',
  plugins: [dracoDecoder(), dracoLicence],
  worker: { plugins: () => [dracoDecoder()] },
  // The built package, so that the playground can use only what users can.
  resolve: { alias: { 'sweepcast/three': inRepository('dist/three.js'), sweepcast: inRepository('dist/index.js') } },
  optimizeDeps: {
    // Or the development server finds the loaders only at the first drop, and reloads the page.
    entries: ['index.html', 'src/model-file/worker.ts'],
  },
  build: {
    // The oldest browsers that the package runs in.
    target: ['chrome96', 'firefox90', 'safari16.4'],
    license: { fileName: LICENCES },
    // The engine and the libraries get files of their own, which load side by side and stay cached between releases.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: 'sweepcast', test: (id) => ENGINE.includes(normalizePath(id)) },
            { name: 'three', test: /node_modules[\\/]three[\\/]/ },
            { name: 'libraries', test: /node_modules[\\/].*\.m?js$/ },
          ],
        },
      },
    },
    // Two files cannot be split further: three.js's renderer, and the engine with its WebAssembly module inside.
    chunkSizeWarningLimit: 800,
  },
});
