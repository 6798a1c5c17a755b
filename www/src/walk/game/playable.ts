import type { World } from 'sweepcast';
import type { Character } from './character.ts';
import type { Gaze } from './gaze.ts';
import type { Intent } from './tick.ts';

/** What the clock, the camera and the avatar need of a game. Walk and the sandbox share those three. */
export interface Playable {
  readonly world: World<unknown>;
  readonly character: Character;
  readonly gaze: Gaze;
  /** While it is true, the avatar faces the crosshair. */
  readonly isFiring: boolean;
  tick(intent: Intent): void;
  /** Frees what it holds in the package's memory. */
  dispose(): void;
}
