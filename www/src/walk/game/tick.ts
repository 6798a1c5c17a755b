/** The game only ever advances by this many seconds, so it plays the same at any frame rate. */
export const TICK = 1 / 60;

/** What the player asks for during a tick. The numbers run from −1 to 1. */
export interface Intent {
  forward: number;
  right: number;
  turnLeft: number;
  tiltUp: number;
  jump: boolean;
  fire: boolean;
  /** The secondary action, in a game that has one. */
  altFire: boolean;
}

export const IDLE: Intent = { forward: 0, right: 0, turnLeft: 0, tiltUp: 0, jump: false, fire: false, altFire: false };

/** Cuts frames of any length into ticks. */
export class Ticker {
  /** How far the present is between the last tick and the next, from 0 to 1. */
  share = 0;

  advance(seconds: number, tick: () => void): void {
    // The millionth keeps rounding from putting off a tick that is exactly due.
    for (this.share += seconds / TICK; this.share >= 1 - 1e-6; this.share--) tick();
  }
}
