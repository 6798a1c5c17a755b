import { Group, RingGeometry } from 'three';
import { type ColourName, palette } from '../../stage/palette.ts';
import type { Viewpoint } from '../../stage/viewpoint.ts';
import type { Flight } from '../game/bullets.ts';
import type { Game } from '../game/game.ts';
import type { Prop } from '../game/prop.ts';
import { type Role, TARGET_RADIUS } from '../levels/level.ts';
import { Effects } from './effects.ts';
import { PlayerView } from './player-view.ts';
import { PropView } from './prop-view.ts';
import { light, Part } from './surfaces.ts';

const SPARK_COLOURS: Partial<Record<Role, ColourName>> = { gem: 'touching', pad: 'near', target: 'axis-x' };

/** Draws a game, between its last two ticks. */
export class GameView extends Group {
  readonly #props: Map<Prop, PropView>;
  readonly #player: PlayerView;
  readonly #effects = new Effects();
  readonly #lock = new Part(new RingGeometry(TARGET_RADIUS + 0.14, TARGET_RADIUS + 0.24, 40), light(palette.text));

  constructor(readonly game: Game) {
    super();
    this.#props = new Map(game.props.map((prop) => [prop, new PropView(prop)]));
    this.#player = new PlayerView(game);
    this.add(...this.#props.values(), this.#player, this.#effects, this.#lock);
    game.addEventListener('flight', (flight) => this.#showFlight(flight));
    game.addEventListener('triggered', ({ prop }) =>
      this.#effects.burst(prop.position, palette[SPARK_COLOURS[prop.role] ?? 'selected'], 1.3),
    );
  }

  /** Returns where to see it from. */
  update(share: number, seconds: number): Viewpoint {
    const { locked } = this.game;
    for (const view of this.#props.values()) view.update(share);
    this.#effects.update(seconds);
    this.#lock.visible = locked !== undefined;
    if (locked) this.#props.get(locked)?.add(this.#lock);
    return this.#player.update(share, seconds);
  }

  #showFlight({ from, to, strike }: Flight): void {
    this.#effects.tracer(from, to);
    const struck = strike && this.#props.get(strike.prop);
    if (!struck) return;
    // The mark's place on a moving prop depends on where that was at the time.
    struck.update(strike.time);
    this.#effects.mark(struck, to, strike.normal);
    this.#effects.burst(to, palette.touching, 0.4);
  }
}
