// The rules of Walk. They need no page, and know nothing of how the game is drawn.

import { type ColliderId, World } from 'sweepcast';
import { EventDispatcher, Vector3 } from 'three';
import { UP } from '../../colliders/models.ts';
import type { Level, Role } from '../levels/level.ts';
import { lockedTarget, pointUnderCrosshair } from './aim.ts';
import { Bullets, type Flight, type Strike } from './bullets.ts';
import { Character } from './character.ts';
import { Gaze } from './gaze.ts';
import type { Playable } from './playable.ts';
import { Prop } from './prop.ts';
import { type Intent, TICK } from './tick.ts';

const POINTS = { gem: 100, target: 250, secondSaved: 20 };
/** Finishing sooner than this many seconds earns points. */
const PAR = 120;
const PAD_SPEED = 18;
const RELOAD_SECONDS = 0.18;
/** Within the character, so that no shot starts beyond a wall. */
const MUZZLE_RISE = 0.25;

interface GameEvents {
  flight: Flight;
  /** A prop has done its job: it was collected, hit, reached or sprung. */
  triggered: { prop: Prop };
}

export class Game extends EventDispatcher<GameEvents> implements Playable {
  readonly world = new World<Prop>();
  readonly props: Prop[];
  readonly character: Character<Prop>;
  readonly gaze: Gaze;
  /** The zones that the character is in. */
  readonly zones = new Set<Prop>();
  /** The target that a shot would go for. */
  locked: Prop | undefined;
  lastStrike: Strike | undefined;
  /** From the first input to the finish. */
  seconds = 0;
  falls = 0;
  isFinished = false;

  readonly #bullets = new Bullets(this.world);
  readonly #respawn: Vector3;
  #reloadingFor = 0;

  constructor(readonly level: Level) {
    super();
    this.props = level.pieces.map((piece) => new Prop(this.world, piece));
    this.#respawn = new Vector3(...level.start.feet);
    this.character = new Character(this.world, this.#respawn);
    this.gaze = new Gaze(level.start.yaw);
    for (const prop of this.props) prop.tick(this.character.position);
    this.world.on('begin', (a, b) => this.#withZone(a, b, (zone) => this.#enter(zone)));
    this.world.on('end', (a, b) => this.#withZone(a, b, (zone) => this.zones.delete(zone)));
  }

  get score(): number {
    const saved = this.isFinished ? Math.max(PAR - Math.floor(this.seconds), 0) : 0;
    const won = (role: 'gem' | 'target') => POINTS[role] * (this.all(role).length - this.left(role).length);
    return won('gem') + won('target') + POINTS.secondSaved * saved;
  }

  get isFiring(): boolean {
    return this.#reloadingFor > 0;
  }

  all(role: Role): Prop[] {
    return this.props.filter((prop) => prop.role === role);
  }

  left(role: 'gem' | 'target'): Prop[] {
    return this.all(role).filter((prop) => !prop.isOn);
  }

  isIn(role: Role): boolean {
    return [...this.zones].some((zone) => zone.role === role);
  }

  tick(intent: Intent): void {
    const { character, gaze } = this;
    if (!this.isFinished && (this.seconds > 0 || Object.values(intent).some(Boolean))) this.seconds += TICK;
    gaze.tick(intent);
    // Platforms go first, so that `move` carries the character to where they now are.
    for (const prop of this.props) prop.tick(character.position);
    character.tick(intent, gaze.yaw);
    if (character.position.y < this.level.abyss) this.#fall();
    this.#shoot(intent.fire);
    this.#bullets.fly();
    for (const flight of this.#bullets.land(this.world.step().pairs)) this.#judge(flight);
    this.#unlock();
  }

  dispose(): void {
    this.world.dispose();
  }

  #fall(): void {
    this.falls++;
    this.character.teleport(this.#respawn);
  }

  #shoot(isAsked: boolean): void {
    const { position } = this.character;
    const muzzle = position.clone().addScaledVector(UP, MUZZLE_RISE);
    this.locked = lockedTarget(this.left('target'), muzzle, this.gaze);
    this.#reloadingFor -= TICK;
    if (!isAsked || this.#reloadingFor > 0) return;
    this.#reloadingFor = RELOAD_SECONDS;
    this.#bullets.fire(muzzle, this.locked?.position ?? pointUnderCrosshair(this.world, position, this.gaze));
  }

  #judge(flight: Flight): void {
    this.lastStrike = flight.strike ?? this.lastStrike;
    this.dispatchEvent({ type: 'flight', ...flight });
    const prop = flight.strike?.prop;
    if (prop?.role === 'target' && !prop.isOn) this.#switchOn(prop);
  }

  /** The gate and the finish wait for the last target. */
  #unlock(): void {
    if (this.left('target').length > 0) return;
    for (const gate of this.all('gate')) {
      gate.isOn = true;
      gate.isOpen = this.isIn('doorstep');
    }
    const [finish] = this.all('finish');
    finish.isOn = true;
    if (this.isFinished || !this.zones.has(finish)) return;
    this.isFinished = true;
    this.dispatchEvent({ type: 'triggered', prop: finish });
  }

  /** Zones pair with nothing but the character. */
  #withZone(a: ColliderId, b: ColliderId, act: (zone: Prop) => void): void {
    const prop = this.world.data(a) ?? this.world.data(b);
    if (prop?.piece.entry.sensor) act(prop);
  }

  #enter(zone: Prop): void {
    this.zones.add(zone);
    if (zone.role === 'gem') this.#collect(zone);
    else if (zone.role === 'pad') this.#spring(zone);
    else if (zone.role === 'checkpoint' && !zone.isOn) this.#reach(zone);
  }

  #collect(gem: Prop): void {
    // The score is final at the finish, although the character may walk on.
    if (this.isFinished) return;
    this.world.remove(gem.id);
    this.#switchOn(gem);
  }

  #spring(pad: Prop): void {
    this.character.launch(PAD_SPEED);
    this.dispatchEvent({ type: 'triggered', prop: pad });
  }

  #reach(checkpoint: Prop): void {
    for (const other of this.all('checkpoint')) other.isOn = false;
    this.#respawn.copy(checkpoint.position).setY(this.world.bounds(checkpoint.id).min.y);
    this.#switchOn(checkpoint);
  }

  #switchOn(prop: Prop): void {
    prop.isOn = true;
    this.dispatchEvent({ type: 'triggered', prop });
  }
}
