// The range over HTTP: a stream of snapshots, and a verdict for each shot.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { SweepcastError } from 'sweepcast';
import { Range, TICK_RATE } from './range.mjs';

/** @import { ServerResponse } from 'node:http' */

const range = new Range();
/** @type {Set<ServerResponse>} */
const watchers = new Set();

function broadcastTick() {
  const message = `data: ${JSON.stringify(range.advance())}\n\n`;
  // One who cannot keep up misses ticks, rather than filling the server's memory.
  for (const watcher of watchers) if (!watcher.writableNeedDrain) watcher.write(message);
}

/** @param {ServerResponse} response */
function watch(response) {
  watchers.add(response.writeHead(200, { 'Content-Type': 'text/event-stream' }));
  response.on('close', () => watchers.delete(response));
}

/**
 * @param {ServerResponse} response
 * @param {URLSearchParams} shot
 */
function judge(response, shot) {
  try {
    const verdict = range.judge(Number(shot.get('tick') ?? NaN), Number(shot.get('angle') ?? NaN));
    response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(verdict));
  } catch (error) {
    // Sweepcast refuses NaN and the like, and changes nothing, so the angle needs no check of its own.
    if (!(error instanceof RangeError || error instanceof SweepcastError)) throw error;
    response.writeHead(400, { 'Content-Type': 'text/plain' }).end(error.message);
  }
}

/** Starts the game on a free port of this machine, and returns its address. */
export async function startServer() {
  const server = createServer(({ method, url = '' }, response) => {
    const [path, query] = url.split('?');
    if (method === 'GET' && path === '/range/snapshots') watch(response);
    else if (method === 'POST' && path === '/range/shots') judge(response, new URLSearchParams(query));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  setInterval(broadcastTick, 1000 / TICK_RATE);
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}`;
}
