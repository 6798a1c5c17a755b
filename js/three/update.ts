// Brings colliders in step with meshes. All is planned before the world is touched, so that a failure changes nothing.

import type { Placed, World } from 'sweepcast/slim';
import { blame } from './check.js';
import { forEachCopy, instanceIdOf } from './copies.js';
import { Refresher } from './graph.js';
import type { Entry, Ledger, Part } from './ledger.js';
import { Moves } from './moves.js';
import { shapeFrom } from './recipe.js';
import { rehearse } from './rehearsal.js';
import { areEqual } from './surface.js';

/** What a collider should be. */
type Wanted = Pick<Part, 'surface' | 'isHidden'> & { index: number; shape: Placed };

/** The changes to one mesh's colliders, other than moves. */
interface Plan {
  entry: Entry;
  /** Becomes the entry's. It starts with those that stay. */
  parts: (Part | undefined)[];
  additions: (Wanted & { matrix: number[] })[];
  edits: (Wanted & { part: Part })[];
}

export class Updater {
  readonly #world: World;
  readonly #ledger: Ledger;
  readonly #followsVisibility: boolean;
  readonly #moves = new Moves();

  constructor(world: World, ledger: Ledger, followsVisibility: boolean) {
    this.#world = world;
    this.#ledger = ledger;
    this.#followsVisibility = followsVisibility;
  }

  /** Enters these in the ledger, with parts that match their meshes as they are now. */
  update(entries: Entry[]): void {
    // Throws if the world is disposed, even with nothing to do.
    void this.#world.size;
    this.#moves.clear();
    const refresher = new Refresher();
    const plans: Plan[] = [];
    for (const entry of entries) {
      const isShown = refresher.refresh(entry.mesh);
      const plan = this.#plan(entry, this.#followsVisibility && !isShown);
      if (changesParts(plan) || entry !== this.#ledger.entries.get(entry.mesh)) plans.push(plan);
    }
    this.#addAndMove(plans);
    for (const plan of plans) {
      for (const edit of plan.edits) plan.parts[edit.index] = this.#edit(plan.entry, edit);
      this.#ledger.put(plan.entry.mesh, { ...plan.entry, parts: plan.parts });
    }
    this.#ledger.prune();
  }

  #plan(entry: Entry, isMeshHidden: boolean): Plan {
    const { mesh, recipe } = entry;
    const plan: Plan = { entry, parts: new Array(entry.parts.length), additions: [], edits: [] };
    try {
      forEachCopy(mesh, entry.surface, (index, { elements }, surface, isVisible) => {
        const part = entry.parts[index];
        const isHidden = isMeshHidden || !isVisible;
        if (part?.recipe !== recipe || part.surface !== surface || part.isHidden !== isHidden) {
          const shape = shapeFrom(recipe, surface);
          if (!shape) return;
          if (!part) return plan.additions.push({ index, shape, surface, isHidden, matrix: [...elements] });
          if (part.recipe === recipe && part.surface !== surface) this.#checkNewShape(part, shape);
          plan.edits.push({ index, shape, surface, isHidden, part });
        }
        plan.parts[index] = part;
        if (!areEqual(part.sent.matrix, elements)) this.#moves.add(part, elements);
      });
    } catch (error) {
      throw blame(error, mesh);
    }
    return plan;
  }

  /** The caller may have made the collider swept, which not every shape can be. */
  #checkNewShape({ id }: Part, shape: Placed): void {
    if (this.#world.has(id) && this.#world.get(id).swept) rehearse({ ...shape, swept: true });
  }

  /** These two can be refused, for a bad matrix or a full world. Additions can be taken back, so they go first. */
  #addAndMove(plans: Plan[]): void {
    const added: Part[] = [];
    try {
      for (const { entry, parts, additions } of plans) {
        for (const addition of additions) {
          const part = this.#add(entry, addition);
          parts[addition.index] = part;
          added.push(part);
        }
      }
      this.#moves.send(this.#world, this.#ledger.epoch);
    } catch (error) {
      for (const { id } of added) this.#world.remove(id);
      throw error;
    }
  }

  #add({ mesh, recipe }: Entry, { index, shape, surface, isHidden, matrix }: Plan['additions'][number]): Part {
    const instanceId = instanceIdOf(mesh, index);
    try {
      // A literal that opens with a spread gets a hidden class of its own, which makes this several times slower.
      const id = this.#world.add({ matrix, ...shape, ...recipe.options, enabled: recipe.options.enabled && !isHidden });
      return { id, mesh, instanceId, recipe, surface, isHidden, sent: { matrix, epoch: this.#ledger.epoch } };
    } catch (error) {
      throw blame(error, mesh, instanceId);
    }
  }

  /** Short of a new recipe, it keeps whatever else the caller has set on the collider. */
  #edit({ recipe }: Entry, { part, shape, surface, isHidden }: Plan['edits'][number]): Part {
    const isRedescribed = recipe !== part.recipe;
    const changes = {
      ...(isRedescribed && recipe.options),
      ...((isRedescribed || surface !== part.surface) && shape),
      ...((isRedescribed || isHidden !== part.isHidden) && { enabled: recipe.options.enabled && !isHidden }),
    };
    if (this.#world.has(part.id)) this.#world.set(part.id, changes);
    return { ...part, recipe, surface, isHidden };
  }
}

function changesParts({ entry, parts, additions, edits }: Plan): boolean {
  return additions.length > 0 || edits.length > 0 || entry.parts.some((part, index) => part !== parts[index]);
}
