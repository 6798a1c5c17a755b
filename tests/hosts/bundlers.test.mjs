// The packed package in each bundler, run in Chrome. They are told only where the app's files are, and where to put
// them.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { launchChrome } from '../support/browser.mjs';
import { html, installApp, PLAYED, SHARED } from './app.mjs';
import { assertShows, serve } from './web.mjs';

const browser = await launchChrome();
after(() => browser.close());

const PAGES = {
  main: { title: 'steps and picks', shows: PLAYED },
  threaded: { title: 'steps and picks in a worker', shows: PLAYED },
  slim: { title: 'loads the slim entry from the bare module', shows: PLAYED },
  entries: { title: 'gives all three entries one module', shows: SHARED },
};
const names = Object.keys(PAGES);
const byName = (entry) => Object.fromEntries(names.map(entry));
const pagesIn = (folder) => byName((name) => [`${folder}/${name}.html`, html(`./${name}.js`)]);

const VITE_URL = "export { default } from 'sweepcast/sweepcast.wasm?url';";

const HOSTS = {
  "Vite's development server": { wasmUrl: VITE_URL, start: startVite },
  // The embedded module alone is over Vite's threshold, as the manual says.
  "Vite's build": { wasmUrl: VITE_URL, start: buildWithVite, advice: /Some chunks are larger than 500 kB/ },
  webpack: { wasmUrl: "export default new URL('sweepcast/sweepcast.wasm', import.meta.url);", start: buildWithWebpack },
  esbuild: { wasmUrl: "export { default } from 'sweepcast/sweepcast.wasm';", start: buildWithEsbuild },
};

/** Vite warns of what it cannot resolve or analyse, which no user should have to read. */
function viteOptions(project, warnings) {
  const keep = (message) => warnings.push(message);
  const customLogger = { ...vite.createLogger('silent'), warn: keep, warnOnce: keep, error: keep };
  return { root: project.folder, logLevel: 'warn', customLogger };
}

async function startVite(project, warnings) {
  const server = await vite.createServer({ ...viteOptions(project, warnings), server: { host: '127.0.0.1', port: 0 } });
  await server.listen();
  return { address: server.resolvedUrls.local[0], close: () => server.close() };
}

async function buildWithVite(project, warnings, pages = names) {
  const input = pages.map((name) => project.path(`${name}.html`));
  await vite.build({ ...viteOptions(project, warnings), build: { rolldownOptions: { input } } });
  return serve(project.path('dist'));
}

async function buildWithWebpack(project, warnings) {
  const entry = byName((name) => [name, `./${name}.js`]);
  // Its advice on the size of files is off, since three.js alone is over it.
  const stats = await promisify(webpack)({
    context: project.folder,
    mode: 'production',
    entry,
    performance: false,
    output: { path: project.path('dist') },
  });
  warnings.push(...stats.compilation.errors, ...stats.compilation.warnings);
  return serve(project.write(pagesIn('dist')).path('dist'));
}

async function buildWithEsbuild(project, warnings) {
  const common = { absWorkingDir: project.folder, bundle: true, format: 'esm', outdir: 'dist' };
  const builds = await Promise.all([
    esbuild.build({ ...common, entryPoints: ['main.js', 'threaded.js', 'worker.js', 'entries.js'] }),
    // Only the bare module needs a setting.
    esbuild.build({ ...common, entryPoints: ['slim.js'], loader: { '.wasm': 'file' } }),
  ]);
  warnings.push(...builds.flatMap((build) => build.warnings));
  return serve(project.write(pagesIn('dist')).path('dist'));
}

for (const [name, { wasmUrl, start, advice }] of Object.entries(HOSTS)) {
  describe(name, () => {
    const warnings = [];
    let project;
    let site;
    before(async () => {
      project = installApp().borrow('three');
      site = await start(project.write({ ...pagesIn('.'), 'wasm-url.js': wasmUrl }), warnings);
    });
    after(async () => {
      await site?.close();
      project.remove();
    });

    for (const [page, { title, shows }] of Object.entries(PAGES)) {
      test(title, () => assertShows(browser, `${site.address}${page}.html`, shows));
    }
    test(advice ? 'warns only of the size of the default entry' : 'warns of nothing', () => {
      if (advice) assert.match(warnings.shift(), advice);
      assert.deepEqual(warnings, []);
    });
  });
}

test("Vite's build warns of nothing for the slim entry", async (t) => {
  const [project, warnings] = [installApp().write({ ...pagesIn('.'), 'wasm-url.js': VITE_URL }), []];
  t.after(() => project.remove());
  await (await buildWithVite(project, warnings, ['slim'])).close();
  assert.deepEqual(warnings, []);
});

test('Vite runs without three, and keeps one module when sweepcast/three is first imported while it runs', async (t) => {
  const project = installApp().write({ 'main.html': html('./main.js') });
  const warnings = [];
  const site = await startVite(project, warnings);
  t.after(async () => {
    await site.close();
    project.remove();
  });
  await assertShows(browser, `${site.address}main.html`, PLAYED);

  project.borrow('three').write({ 'entries.html': html('./entries.js') });
  await assertShows(browser, `${site.address}entries.html`, SHARED);
  assert.deepEqual(warnings, []);
});
