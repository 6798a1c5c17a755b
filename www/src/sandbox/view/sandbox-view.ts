import { Group } from 'three';
import { palette } from '../../stage/palette.ts';
import type { Viewpoint } from '../../stage/viewpoint.ts';
import { Effects } from '../../walk/view/effects.ts';
import { PlayerView } from '../../walk/view/player-view.ts';
import type { Sandbox } from '../game/sandbox.ts';
import { AimMarker } from './aim-marker.ts';
import { LandView } from './land-view.ts';

export class SandboxView extends Group {
  readonly #land: LandView;
  readonly #marker: AimMarker;
  readonly #player: PlayerView;
  readonly #effects = new Effects();

  constructor(sandbox: Sandbox) {
    super();
    this.#land = new LandView(sandbox.land);
    this.#marker = new AimMarker(sandbox);
    this.#player = new PlayerView(sandbox);
    this.add(this.#land, this.#marker, this.#player, this.#effects);
    sandbox.addEventListener('edited', ({ point }) => this.#effects.burst(point, palette.muted, 0.9));
  }

  /** Returns where to see it from. */
  update(share: number, seconds: number): Viewpoint {
    this.#land.update();
    this.#marker.update();
    this.#effects.update(seconds);
    return this.#player.update(share, seconds);
  }
}
