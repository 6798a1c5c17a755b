// The rules of the sandbox. They need no page, and know nothing of how it is drawn.

import { World } from 'sweepcast';
import { EventDispatcher, Vector3 } from 'three';
import { BODY, Character, HEIGHT } from '../../walk/game/character.ts';
import { forwardOf, Gaze } from '../../walk/game/gaze.ts';
import type { Playable } from '../../walk/game/playable.ts';
import { type Intent, TICK } from '../../walk/game/tick.ts';
import { LAYERS } from '../../walk/levels/level.ts';
import { BLOCK } from '../land/blocks.ts';
import { openCave } from '../land/cave.ts';
import { boxAround, CELLS } from '../land/grid.ts';
import { START, shapeIsland } from '../land/island.ts';
import { Land } from '../land/land.ts';
import { type Aim, aimAt } from './aim.ts';
import { Snapshot } from './snapshot.ts';

export const MOST_UNDOS = 100;
/** The time between edits while a button is held. */
const REPEAT_SECONDS = 0.25;
/** How far one edit moves the earth at the middle of the brush. */
const EARTH_STEP = 0.6;
/** The player starts by looking down at ground that is within reach. */
const FIRST_PITCH = -0.34;
const ABYSS = CELLS.min.y - 8;

export type Material = 'blocks' | 'earth';

interface SandboxEvents {
  edited: { point: Vector3 };
  refused: { reason: string };
}

export class Sandbox extends EventDispatcher<SandboxEvents> implements Playable {
  readonly world = new World<string>();
  readonly land = new Land(this.world);
  readonly character: Character<string>;
  readonly gaze = new Gaze(0);
  /** What building adds. */
  material: Material = 'blocks';

  readonly #beginning: Snapshot;
  readonly #history: Snapshot[] = [];
  /** Whether the button that is held has already made an edit. All that one press does is undone together. */
  #isMidStroke = false;
  #repeatIn = 0;

  constructor() {
    super();
    shapeIsland(this.land);
    this.gaze.pitch = FIRST_PITCH;
    this.character = new Character(this.world, this.#home());
    this.#beginning = new Snapshot(this.land, this.gaze);
  }

  get aim(): Aim | undefined {
    return aimAt(this.land, this.character.position, this.gaze);
  }

  get isFiring(): boolean {
    return this.#repeatIn > 0;
  }

  get undoCount(): number {
    return this.#history.length;
  }

  tick(intent: Intent): void {
    this.gaze.tick(intent);
    this.character.tick(intent, this.gaze.yaw);
    if (this.character.position.y < ABYSS || this.#isBuried()) this.goHome();
    this.#work(intent);
  }

  openCave(): void {
    const { aim } = this;
    if (!aim || aim.point.y < -0.01) {
      this.#refuse('Aim at the ground, out of doors, to open a cave there.');
      return;
    }
    const open = () => openCave(this.land, aim.point, forwardOf(this.gaze.yaw));
    this.#isMidStroke = false;
    this.#edit(aim.point, open, 'There is no rock there to cut a cave in.');
    this.#isMidStroke = false;
  }

  /** The character goes back too, to where it stood before the edit, since its old place is sure to be free. */
  undo(): void {
    const snapshot = this.#history.pop();
    if (!snapshot) return;
    this.#restore(snapshot);
    snapshot.dispose();
  }

  /** Brings back the island as it began. This can be undone. */
  reset(): void {
    this.#remember(new Snapshot(this.land, this.gaze));
    this.#restore(this.#beginning);
  }

  /** Puts the character on top of whatever is now at the start. */
  goHome(): void {
    this.character.teleport(this.#home());
  }

  dispose(): void {
    this.world.dispose();
    for (const snapshot of [this.#beginning, ...this.#history.splice(0)]) snapshot.dispose();
  }

  #work({ fire, altFire }: Intent): void {
    this.#repeatIn -= TICK;
    if (!fire && !altFire) {
      this.#isMidStroke = false;
      this.#repeatIn = 0;
      return;
    }
    if (this.#repeatIn > 0) return;
    this.#repeatIn = REPEAT_SECONDS;
    const { aim } = this;
    if (!aim) this.#refuse('Nothing is within reach. Go closer, or look down.');
    else if (fire) this.#dig(aim);
    else this.#build(aim);
  }

  #dig({ point, cell }: Aim): void {
    if (cell) this.#edit(point, () => this.land.carve(boxAround(cell)), 'Bedrock cannot be dug.');
    else this.#edit(point, () => this.land.heap(point, -EARTH_STEP));
  }

  #build({ point, vacancy }: Aim): void {
    if (this.material === 'blocks') {
      this.#edit(point, () => this.land.place(vacancy, BLOCK.brick), 'No block can go there.');
    } else {
      const heap = () => this.land.isOnSurface(point) && this.land.heap(point, EARTH_STEP);
      this.#edit(point, heap, 'No more earth can go there.');
    }
  }

  /** `change` returns whether it changed anything. An edit that leaves the character no room is taken back. */
  #edit(point: Vector3, change: () => boolean, whyNot?: string): void {
    const before = new Snapshot(this.land, this.gaze);
    const isChanged = change();
    if (isChanged) this.character.makeWay();
    const isTrapping = isChanged && (this.character.isCrushed || this.#isBuried());
    if (isTrapping) {
      before.restore();
      this.character.makeWay();
    }
    const isKept = isChanged && !isTrapping;
    if (isKept && !this.#isMidStroke) this.#remember(before);
    else before.dispose();
    this.#isMidStroke ||= isKept;
    if (isKept) this.dispatchEvent({ type: 'edited', point });
    else this.#refuse(isTrapping ? 'That would leave you no room.' : whyNot);
  }

  #refuse(reason: string | undefined): void {
    if (reason) this.dispatchEvent({ type: 'refused', reason });
  }

  #remember(snapshot: Snapshot): void {
    if (this.#history.push(snapshot) > MOST_UNDOS) this.#history.shift()?.dispose();
  }

  #restore(snapshot: Snapshot): void {
    snapshot.restore();
    this.character.stop();
    this.#isMidStroke = false;
  }

  /** Whether the character is in the hollow between the rock and the terrain. */
  #isBuried(): boolean {
    const { x, y, z } = this.character.position;
    return y > 0 && y < this.land.terrain.heightAt(x, z);
  }

  /** Where the character's feet would land if it fell at the start. The bedrock is always there to stop it. */
  #home(): Vector3 {
    const position = new Vector3(START.x, CELLS.max.y + 3, START.z);
    const hit = this.world.shapecast({ ...BODY, position }, [0, -1, 0], { mask: LAYERS.solid });
    return position.setY(position.y - (hit?.distance ?? 0) - HEIGHT / 2);
  }
}
