// The packed package in Chrome with no bundler, from servers that are set up well and badly.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChrome } from '../support/browser.mjs';
import { html, installApp, PLAYED, SHARED } from './app.mjs';
import { assertShows, serve, visit } from './web.mjs';

const DIST = '/node_modules/sweepcast/dist';
const WASM = `${DIST}/sweepcast.wasm`;

const project = installApp().borrow('three');
const browser = await launchChrome();
after(async () => {
  await browser.close();
  project.remove();
});

/** Writes the files and serves the project until the test ends. */
async function publish(t, files, headers) {
  const site = await serve(project.write(files).folder, headers);
  t.after(site.close);
  return site.address;
}

/** A page that shows how it played after `loading`, or else the error. */
function pageThat(entry, loading) {
  const script = `import { init, SweepcastError, World } from '${DIST}/${entry}.js';
    import { play } from './play.js';
    import { show } from './show.js';
    try {
      ${loading};
      show(play(World));
    } catch (error) {
      show({ isOurs: error instanceof SweepcastError, code: error.code, message: error.message });
    }`;
  return { 'index.html': html('./page.js'), 'page.js': script };
}

async function assertRefuses(address, code, message, inBrowser = browser) {
  const { shown } = await visit(inBrowser, address);
  assert.deepEqual([shown.isOurs, shown.code], [true, code], shown.message);
  assert.match(shown.message, message);
}

test('a module script steps and picks', async (t) => {
  await assertShows(browser, await publish(t, pageThat('index', 'await init()')), PLAYED);
});

test('an import map gives all three entries one module', async (t) => {
  const imports = {
    sweepcast: `${DIST}/index.js`,
    'sweepcast/slim': `${DIST}/slim.js`,
    'sweepcast/three': `${DIST}/three.js`,
    three: '/node_modules/three/build/three.module.js',
  };
  const page = html('./entries.js', `<script type="importmap">${JSON.stringify({ imports })}</script>`);
  await assertShows(browser, await publish(t, { 'index.html': page }), SHARED);
});

const WORKERS = {
  'a module worker': {
    type: 'module',
    script: `import { init, World } from '${DIST}/index.js';
      import { play } from './play.js';
      await init();
      postMessage(play(World));`,
  },
  'a classic worker': {
    type: 'classic',
    script: `Promise.all([import('${DIST}/index.js'), import('./play.js')]).then(async ([{ init, World }, { play }]) => {
        await init();
        postMessage(play(World));
      });`,
  },
  'a worker that is sent the compiled module': {
    type: 'module',
    script: `import { init, World } from '${DIST}/slim.js';
      import { play } from './play.js';
      onmessage = async ({ data }) => {
        await init(data);
        postMessage(play(World));
      };`,
  },
};

for (const [name, { type, script }] of Object.entries(WORKERS)) {
  test(`${name} steps and picks`, async (t) => {
    const page = `import { showFrom } from './show.js';
      const worker = new Worker('./thread.js', { type: '${type}' });
      showFrom(worker);
      worker.postMessage(await WebAssembly.compileStreaming(fetch('${WASM}')));`;
    const address = await publish(t, { 'index.html': html('./page.js'), 'page.js': page, 'thread.js': script });
    await assertShows(browser, address, PLAYED);
  });
}

const STREAMED = {
  'a path': `'${WASM}'`,
  'a URL': `new URL('${WASM}', location)`,
  'a Response': `await fetch('${WASM}')`,
  'a fetch under way': `fetch('${WASM}')`,
};

for (const [name, source] of Object.entries(STREAMED)) {
  test(`the slim entry streams the module from ${name}`, async (t) => {
    // With no way left to read the whole body first, only streaming can succeed.
    const loading = `delete Response.prototype.arrayBuffer; await init(${source})`;
    await assertShows(browser, await publish(t, pageThat('slim', loading)), PLAYED);
  });
}

test('the slim entry takes a compiled module', async (t) => {
  const loading = `await init(await WebAssembly.compileStreaming(fetch('${WASM}')))`;
  await assertShows(browser, await publish(t, pageThat('slim', loading)), PLAYED);
});

test('the module loads from a server that gives it the wrong MIME type', async (t) => {
  const headers = (path) => (path === WASM ? { 'Content-Type': 'application/octet-stream' } : {});
  const address = await publish(t, pageThat('slim', `await init('${WASM}')`), headers);
  assert.equal((await fetch(new URL(WASM, address))).headers.get('Content-Type'), 'application/octet-stream');
  await assertShows(browser, address, PLAYED);
});

test('a missing module is reported with its status', async (t) => {
  await assertRefuses(await publish(t, pageThat('slim', "await init('/missing.wasm')")), 'invalid-argument', /404/);
});

test("a server's fallback page in place of the module is reported", async (t) => {
  const address = await publish(t, pageThat('slim', "await init('/index.html')"));
  await assertRefuses(address, 'invalid-argument', /could not load the module/);
});

test('init can be tried again after a 404', async (t) => {
  const loading = `await init('/missing.wasm').catch(() => init('${WASM}'))`;
  const { shown } = await visit(browser, await publish(t, pageThat('slim', loading)));
  assert.deepEqual(shown, PLAYED);
});

test('a call before init names the remedy', async (t) => {
  await assertRefuses(await publish(t, pageThat('index', '')), 'invalid-state', /await init\(\)/);
});

const policy = (scripts) => () => ({
  'Content-Security-Policy': `default-src 'self'; img-src data:; script-src ${scripts}`,
});

for (const [entry, loading] of Object.entries({ index: 'await init()', slim: `await init('${WASM}')` })) {
  test(`${entry}.js names the remedy under a content policy that forbids WebAssembly`, async (t) => {
    const address = await publish(t, pageThat(entry, loading), policy("'self'"));
    await assertRefuses(address, 'unsupported', /'wasm-unsafe-eval'/);
  });

  test(`${entry}.js needs no more of a content policy than 'wasm-unsafe-eval'`, async (t) => {
    const address = await publish(t, pageThat(entry, loading), policy("'self' 'wasm-unsafe-eval'"));
    await assertShows(browser, address, PLAYED);
  });
}

test('a browser with WebAssembly turned off is told what it needs', async (t) => {
  const lockedDown = await launchChrome('--js-flags=--jitless');
  t.after(() => lockedDown.close());
  const address = await publish(t, pageThat('index', 'await init()'));
  await assertRefuses(address, 'unsupported', /SIMD.*Chrome.*\d+/, lockedDown);
});
