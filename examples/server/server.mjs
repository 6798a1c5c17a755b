// Runs the game over WebSocket. It sends a joiner the state, and then sends everyone the inputs of each tick.

import { once } from 'node:events';
import { SweepcastError } from 'sweepcast';
import { WebSocketServer } from 'ws';
import { LEVEL, nameOf, newGame, playTick, TICK_RATE } from './game.mjs';

/** @import { WebSocket } from 'ws' */
/** @import { Inputs } from './game.mjs' */

/**
 * What a client sends: the way that it walks, a shot at what it saw at a tick, or a request for the state.
 * @typedef {{ walk: number[] } | { shoot: number[], at: number } | { resync: true }} Order
 *
 * What the server sends, apart from the bytes of a state.
 * @typedef {{ name: string, id: number, distance: number } | null} Struck
 * @typedef {{ aim: number[], ticksAgo: number, past: Struck, present: Struck }} Verdict
 * @typedef {{ you: number } | { inputs: Inputs, hash?: string } | { verdict: Verdict } | { refusal: string }} News
 */

const TICKS_BETWEEN_HASHES = 10;
/** A client that falls this many bytes behind is dropped, rather than filling the server's memory. */
const MAX_BACKLOG = 2 ** 20;

/** @typedef {{ id: number, walk: number[], needsState: boolean }} Player An id of 0 has yet to join. */

class Host {
  #world = newGame();
  /** @type {Map<WebSocket, Player>} */
  #players = new Map();
  /** @type {number[]} */
  #leaves = [];
  /** @type {Set<number>} */
  #respawns = new Set();

  /** @param {WebSocket} socket */
  admit(socket) {
    const player = { id: 0, walk: [0, 0], needsState: true };
    this.#players.set(socket, player);
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      this.#players.delete(socket);
      if (player.id) this.#leaves.push(player.id);
    });
    socket.on('message', (data) => {
      try {
        this.#obey(socket, player, JSON.parse(String(data)));
      } catch (error) {
        // Sweepcast refuses a NaN or a tick outside its history, and changes nothing, so those need no checks here.
        if (!(error instanceof SweepcastError || error instanceof SyntaxError || error instanceof TypeError))
          throw error;
        tell(socket, { refusal: error.message });
      }
    });
  }

  tick() {
    const players = [...this.#players.values()];
    const joiners = players.filter(({ id }) => id === 0);
    /** @type {Inputs} */
    const inputs = {
      joins: joiners.length,
      leaves: this.#leaves.splice(0),
      respawns: [...this.#respawns].filter((id) => this.#world.has(id)),
      walks: players.filter(({ id }) => id !== 0).map(({ id, walk: [x, z] }) => [id, x, z]),
    };
    this.#respawns.clear();
    for (const [at, id] of playTick(this.#world, inputs).entries()) joiners[at].id = id;

    const state = this.#world.save();
    const hash = this.#world.tick % TICKS_BETWEEN_HASHES === 0 ? state.hash() : undefined;
    for (const [socket, player] of this.#players) {
      if (socket.bufferedAmount > MAX_BACKLOG) socket.terminate();
      else if (!player.needsState) tell(socket, { inputs, hash });
      else {
        tell(socket, { you: player.id });
        socket.send(state.toBytes({ omit: [LEVEL] }));
        player.needsState = false;
      }
    }
    state.dispose();
  }

  /**
   * @param {WebSocket} socket
   * @param {Player} player
   * @param {Order} order
   */
  #obey(socket, player, order) {
    // JSON turns −0 into 0, so the server must not play with it either.
    if ('walk' in order) player.walk = [0, 1].map((axis) => Math.sign(Number(order.walk[axis])) || 0);
    else if ('shoot' in order) tell(socket, { verdict: this.#judge(player.id, order.shoot, order.at) });
    else player.needsState = true;
  }

  /**
   * The server says where the gun is, and a player only aims it.
   * @param {number} shooter
   * @param {number[]} aim
   * @param {number} at The tick that was on the shooter's screen.
   * @returns {Verdict}
   */
  #judge(shooter, [x, z], at) {
    const shoot = (/** @type {number | undefined} */ at) => {
      const hit = this.#world.raycast(this.#world.getPosition(shooter), [x, 0, z], { at, exclude: shooter });
      return hit && { name: nameOf(hit.id), id: hit.id, distance: hit.distance };
    };
    const [past, present] = [shoot(at), shoot(undefined)];
    if (past && [...this.#players.values()].some(({ id }) => id === past.id)) this.#respawns.add(past.id);
    return { aim: [x, z], ticksAgo: this.#world.tick - at, past, present };
  }
}

/**
 * @param {WebSocket} socket
 * @param {News} news
 */
function tell(socket, news) {
  socket.send(JSON.stringify(news));
}

/** Starts the game on a free port of this machine. */
export async function startServer() {
  const [host, server] = [new Host(), new WebSocketServer({ host: '127.0.0.1', port: 0, maxPayload: 1024 })];
  await once(
    server.on('connection', (socket) => host.admit(socket)),
    'listening',
  );
  const timer = setInterval(() => host.tick(), 1000 / TICK_RATE);
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    address: `ws://127.0.0.1:${port}`,
    stop() {
      clearInterval(timer);
      for (const socket of server.clients) socket.terminate();
      server.close();
    },
  };
}
