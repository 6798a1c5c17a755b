// A client's copy of the game. It starts from the server's state, plays each tick's inputs, and compares hashes.

import { stateFromBytes, World } from 'sweepcast';
import { LEVEL, playTick } from './game.mjs';

/** @import { News, Order, Verdict } from './server.mjs' */

export class Replica {
  world = new World();
  /** The id of this client's player, or 0 until it has joined. */
  me = 0;
  /** How many of the server's hashes have matched, and how many have not. */
  checks = { matched: 0, failed: 0 };
  /** @type {Verdict | undefined} */
  verdict;
  /** @type {string | undefined} */
  refusal;
  #send;
  #isInStep = false;

  /** @param {(text: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string | ArrayBuffer} message */
  receive(message) {
    if (typeof message !== 'string') {
      const state = stateFromBytes(message, { geometries: [LEVEL] });
      this.world.load(state);
      state.dispose();
      this.#isInStep = true;
      return;
    }
    /** @type {News} */
    const news = JSON.parse(message);
    if ('you' in news) this.me = news.you;
    else if ('verdict' in news) this.verdict = news.verdict;
    else if ('refusal' in news) this.refusal = news.refusal;
    else if (this.#isInStep) {
      playTick(this.world, news.inputs);
      if (news.hash) this.#compare(news.hash);
    }
  }

  /** @param {Order} order */
  order(order) {
    this.#send(JSON.stringify(order));
  }

  /**
   * Shoots at a point of the world as this client sees it now.
   * @param {{ x: number, z: number }} point
   */
  shootAt({ x, z }) {
    const gun = this.world.getPosition(this.me);
    this.order({ shoot: [x - gun.x, z - gun.z], at: this.world.tick });
  }

  /** @param {string} hash */
  #compare(hash) {
    const state = this.world.save();
    this.#isInStep = state.hash() === hash;
    state.dispose();
    this.checks[this.#isInStep ? 'matched' : 'failed']++;
    if (!this.#isInStep) this.order({ resync: true });
  }
}
