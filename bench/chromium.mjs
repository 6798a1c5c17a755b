// Runs the sections in headless Chromium. The modules are served as they are: a bundler would turn js-grid's constants
// into variables, and so slow it down.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { launchChrome } from '../scripts/lib/chrome.mjs';
import { root } from '../scripts/lib/shell.mjs';

const IMPORTS = {
  three: '/node_modules/three/build/three.module.js',
  'three-mesh-bvh': '/node_modules/three-mesh-bvh/build/index.module.js',
  '@dimforge/rapier3d-simd-compat': '/bench/node_modules/@dimforge/rapier3d-simd-compat/dist/rapier.mjs',
  'physx-js-webidl': '/bench/node_modules/physx-js-webidl/physx-js-webidl.mjs',
};
const PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
const SERVED = /^\/(bench|dist|node_modules)\/.+\.(m?js|wasm)$/;

/** Only an isolated page gets a clock that ticks in 5 µs, rather than 100. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** @type {import('node:http').RequestListener} */
async function answer(request, response) {
  const { pathname } = new URL(request.url ?? '/', 'http://127.0.0.1');
  if (pathname === '/') return void response.writeHead(200, { ...ISOLATION, 'Content-Type': 'text/html' }).end(PAGE);
  const file = SERVED.test(pathname) && (await readFile(join(root, pathname)).catch(() => false));
  if (!file) return void response.writeHead(404).end();
  const type = pathname.endsWith('.wasm') ? 'application/wasm' : 'text/javascript';
  response.writeHead(200, { 'Content-Type': type }).end(file);
}

/**
 * Runs in the page.
 * @param {{ entry: string, choice: import('./run.mjs').Choice }} order
 * @returns {Promise<import('./run.mjs').Row[]>}
 */
async function runInPage({ entry, choice }) {
  if (!crossOriginIsolated) throw new Error('The page is not isolated, so its clock is too coarse');
  return (await import(entry)).runSections(choice);
}

/** @param {import('./run.mjs').Choice} choice */
export async function runInChromium(choice) {
  const browser = await launchChrome();
  const server = createServer(answer).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    console.log(`In Chromium ${browser.version()}.\n`);
    const page = await browser.newPage();
    page.on('console', (message) => console[message.type() === 'log' ? 'log' : 'error'](message.text()));
    await page.goto(`http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/`);
    return await page.evaluate(runInPage, { entry: '/bench/run.mjs', choice });
  } finally {
    await browser.close();
    server.close();
  }
}
