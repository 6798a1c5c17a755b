// One scripted game must give the same results, to the last bit, in every engine and after every load.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { init, World } from 'sweepcast';
import { findFirefox } from '../../scripts/lib/setup.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { launchChrome } from '../support/browser.mjs';
import { playScriptedGame } from '../support/scripted-game.mjs';

const SCRIPTS = ['/dist/index.js', '/dist/slim.js', '/tests/support/scripted-game.mjs'];
const PAGE = `<script type="module">
  import { init, World } from '/dist/index.js';
  import { playScriptedGame } from '/tests/support/scripted-game.mjs';
  const outcome = await init().then(() => playScriptedGame(World)).catch(String);
  fetch('/', { method: 'POST', body: JSON.stringify(outcome) });
</script>`;

await init();
const inNode = await playScriptedGame(World);

/** What the game's page posts back, once `open` has shown it. */
async function outcomeIn(t, open) {
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') server.emit('outcome', await json(request));
    const isScript = SCRIPTS.includes(request.url);
    response.setHeader('Content-Type', isScript ? 'text/javascript' : 'text/html');
    response.end(isScript ? readFileSync(join(root, request.url)) : PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const [[outcome]] = await Promise.all([once(server, 'outcome'), open(`http://127.0.0.1:${server.address().port}/`)]);
  return outcome;
}

test('a game goes the same way after a load from its middle, into the same world and into another', (t) => {
  t.diagnostic(JSON.stringify(inNode));
  assert.equal(new Set(inNode.hashes).size, 1);
  for (const [kind, count] of Object.entries(inNode.counts)) assert.ok(count > 100, `only ${count} ${kind}`);
});

test('Chromium agrees with Node', { timeout: 120_000 }, async (t) => {
  const browser = await launchChrome();
  t.after(() => browser.close());
  assert.deepEqual(await outcomeIn(t, async (address) => (await browser.newPage()).goto(address)), inNode);
});

test('Firefox agrees with Node', { timeout: 120_000 }, async (t) => {
  // Playwright drives only its own build of Firefox. The port brings the settings for automation: no updates, no
  // telemetry.
  const open = (address) => {
    const profile = mkdtempSync(join(tmpdir(), 'sweepcast-'));
    const flags = ['--headless', '--no-remote', '--remote-debugging-port=0', '--profile', profile];
    const firefox = spawn(findFirefox(), [...flags, address], { stdio: 'ignore' });
    const exited = once(firefox, 'exit');
    t.after(async () => {
      firefox.kill();
      await exited;
      rmSync(profile, { recursive: true, maxRetries: 5 });
    });
  };
  assert.deepEqual(await outcomeIn(t, open), inNode);
});
