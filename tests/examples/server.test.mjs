// The server example, with real clients over a slow connection.

import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { playersOf, TARGETS } from '../../examples/server/game.mjs';
import { Replica } from '../../examples/server/replica.mjs';
import { startServer } from '../../examples/server/server.mjs';

const { WebSocket } = createRequire(new URL('../../examples/', import.meta.url))('ws');
/** Each way. A target moves by more than its width in the round trip. */
const DELAY_MS = 250;

const server = await startServer();
after(() => server.stop());

async function until(holds) {
  for (let waited = 0; !holds(); waited += 5) {
    assert.ok(waited < 20_000, `${holds} never came true`);
    await sleep(5);
  }
}

async function join(t) {
  const socket = Object.assign(new WebSocket(server.address), { binaryType: 'arraybuffer' });
  const replica = new Replica((text) => setTimeout(() => socket.send(text), DELAY_MS));
  socket.onmessage = ({ data }) => setTimeout(() => replica.receive(data), DELAY_MS);
  t.after(() => socket.close());
  await until(() => replica.world.has(replica.me));
  return { replica, socket };
}

test('a late joiner gets the game as it is, and everyone keeps the same hashes', async (t) => {
  const { replica: first, socket } = await join(t);
  first.order({ walk: [1, 1] });
  await until(() => first.world.getPosition(first.me).x > 3);
  const { replica: late } = await join(t);
  assert.ok(late.world.getPosition(first.me).x > 3);
  late.order({ walk: [-1, 1] });
  await until(() => late.checks.matched >= 3);
  socket.close();
  await until(() => playersOf(late.world).length === 1 && late.checks.matched >= 6);
  assert.deepEqual([first.checks.failed, late.checks.failed], [0, 0]);
});

test('a client that has drifted notices, and is sent the state again', async (t) => {
  const { replica } = await join(t);
  replica.world.set(replica.me, { radius: 0.501 });
  await until(() => replica.checks.matched >= 2);
  assert.deepEqual([replica.checks.failed, replica.world.get(replica.me).radius], [1, 0.5]);
});

test('a shot hits what its shooter saw, which has moved on since', async (t) => {
  const { replica } = await join(t);
  const [{ id, name }] = TARGETS;
  await until(() => Math.abs(replica.world.getPosition(id).x) < 1);
  replica.shootAt(replica.world.getPosition(id));
  await until(() => replica.verdict);
  assert.equal(replica.verdict.past.name, name);
  assert.notEqual(replica.verdict.present?.name, name);
  assert.ok(replica.verdict.ticksAgo >= 10);
});

test('orders that make no sense are refused, and the game goes on', async (t) => {
  const { replica } = await join(t);
  for (const order of [{ shoot: [0, 1], at: 1e9 }, { shoot: ['left', 1], at: replica.world.tick }, null]) {
    replica.refusal = undefined;
    replica.order(order);
    await until(() => replica.refusal);
  }
  assert.deepEqual([replica.verdict, replica.checks.failed], [undefined, 0]);
});
