// Works out which colliders of a mesh must be added or edited, and makes those changes. Moves are not planned here.

import type { ColliderId, Placed, World } from 'sweepcast/slim';
import { withLabel } from './check.js';
import { type AnyEngine, type DrawnMesh, PICKABLE } from './engine.js';
import { isProjective, worldMatrixAt } from './matrices.js';
import { areSameSides, type Picking } from './picking.js';
import type { Presence } from './presence.js';
import type { MeshInput, MeshRecord } from './records.js';
import type { ColliderRecord } from './registry.js';
import type { ShapeSource } from './shape-source.js';
import { SkinSource } from './skin-source.js';
import { pickingFrom, shapeFrom } from './template.js';
import { validate } from './validate.js';

/** What the collider of the instance at `index` should become. */
interface Change {
  index: number;
  shape: Placed;
  source: ShapeSource;
  isHidden: boolean;
}

export interface Plan<Node> {
  /** The mesh's next record. It starts with the colliders that stay, and is completed as the changes are made. */
  record: MeshRecord<Node> & {
    colliders: (ColliderRecord<Node> | undefined)[];
    pose: MeshRecord<Node>['pose'];
    unplaced: number[] | undefined;
  };
  picking: Picking;
  additions: Change[];
  edits: (Change & { previous: ColliderRecord<Node> })[];
}

/** Builds the shapes that the mesh needs, but does not change the world. */
export function planChanges<Node>(
  world: World,
  input: MeshInput<Node>,
  drawn: DrawnMesh,
  presence: Presence,
): Plan<Node> {
  const { template } = input;
  const picking = keptIfSame(pickingFrom(template, drawn.picking, (presence.status & PICKABLE) !== 0), input);
  const plan: Plan<Node> = { record: emptyRecord(input, drawn, presence), picking, additions: [], edits: [] };
  const { record } = plan;
  const [matrices, shapes] = [drawn.instanceMatrices(), new Map<ShapeSource, Placed | undefined>()];
  drawn.forEachInstance((index, source, isVisible) => {
    const known = input.colliders[index];
    // A mesh of Babylon.js can gain or lose its instances.
    const previous = known?.instanceId === (matrices && index) ? known : undefined;
    const isHidden = presence.isHidden || !isVisible;
    const hasSameShape = previous?.template === template && previous.source === source;
    if (!hasSameShape || previous.isHidden !== isHidden || previous.picking !== picking) {
      if (!shapes.has(source)) shapes.set(source, shapeFrom(template, source));
      const shape = shapes.get(source);
      if (!shape) return;
      if (!previous && isProjective(worldMatrixAt(drawn.matrix, matrices, index), 0)) {
        record.unplaced ??= [];
        return void record.unplaced.push(index);
      }
      if (!previous) return void plan.additions.push({ index, shape, source, isHidden });
      if (previous.template === template && !hasSameShape) checkNewShape(world, previous.id, shape);
      // An edit must not fail, and an open mesh cannot be solid.
      if (template.options.solid && !hasSameShape) validate({ ...shape, solid: true });
      plan.edits.push({ index, shape, source, isHidden, previous });
    }
    record.colliders[index] = previous;
    record.ids[index] = input.ids[index];
  });
  if (drawn.source instanceof SkinSource) record.pose = drawn.createPose?.(drawn.source);
  return plan;
}

/** Whether an instance that was left without a collider can be given one now. */
export function canPlaceMore({ unplaced, drawn }: MeshRecord<unknown>): boolean {
  for (let at = 0; unplaced && at < unplaced.length; at++) {
    if (!isProjective(worldMatrixAt(drawn.matrix, drawn.instanceMatrices(), unplaced[at]), 0)) return true;
  }
  return false;
}

/** The world may refuse an addition, for a bad matrix or because it is full. `undoAdditions` then cleans up. */
export function applyAdditions<Node extends object>(world: World, plan: Plan<Node>, engine: AnyEngine<Node>): void {
  const { record, picking } = plan;
  const { mesh, template, drawn } = record;
  const { pickSide, pickRanges } = picking.sides;
  const options = {
    ...template.options,
    pickLayers: picking.pickLayers,
    pickSide,
    ...(pickRanges.length > 0 && { pickRanges }),
  };
  const matrices = drawn.instanceMatrices();
  for (const { index, shape, source, isHidden } of plan.additions) {
    const instanceId = matrices && index;
    const matrix = worldMatrixAt(drawn.matrix, matrices, index);
    try {
      // `matrix` comes first because V8 gives a literal that opens with a spread a new hidden class, which is slow.
      const id = world.add({ matrix, ...shape, ...options, enabled: options.enabled && !isHidden });
      record.colliders[index] = { id, mesh, instanceId, template, source, picking, isHidden };
      record.ids[index] = id;
    } catch (error) {
      throw withLabel(error, engine.labelOf(mesh), instanceId);
    }
  }
}

export function undoAdditions(world: World, { record, additions }: Plan<unknown>): void {
  for (const { index } of additions) if (record.ids[index] !== 0) world.remove(record.ids[index]);
}

/** Unless the template is new, an edit keeps the other fields that the caller has set on the collider. */
export function applyEdits(world: World, { record, picking, edits }: Plan<unknown>): void {
  const { template } = record;
  for (const { index, shape, source, isHidden, previous } of edits) {
    const isNewTemplate = template !== previous.template;
    const changes = {
      ...(isNewTemplate && template.options),
      ...((isNewTemplate || source !== previous.source) && shape),
      ...((isNewTemplate || isHidden !== previous.isHidden) && { enabled: template.options.enabled && !isHidden }),
      ...((isNewTemplate || picking.pickLayers !== previous.picking.pickLayers) && { pickLayers: picking.pickLayers }),
      ...((isNewTemplate || !areSameSides(picking.sides, previous.picking.sides)) && picking.sides),
    };
    if (world.has(previous.id)) world.set(previous.id, changes);
    record.colliders[index] = { ...previous, template, source, picking, isHidden };
  }
}

/** Lets each instance be compared by identity. */
function keptIfSame(picking: Picking, { colliders }: MeshInput<unknown>): Picking {
  const earlier = colliders.find(Boolean)?.picking;
  return earlier?.pickLayers === picking.pickLayers && areSameSides(earlier.sides, picking.sides) ? earlier : picking;
}

/** The fields are listed one by one, so that all records have the same hidden class and `sync` reads them quickly. */
function emptyRecord<Node>(input: MeshInput<Node>, drawn: DrawnMesh, presence: Presence): Plan<Node>['record'] {
  const { mesh, matrixCache, roots, template } = input;
  const colliders = new Array(drawn.length);
  const ids = new Uint32Array(drawn.length);
  return { mesh, drawn, presence, unplaced: undefined, matrixCache, pose: undefined, ids, colliders, roots, template };
}

/** The caller may have made the collider swept, or solid, which not every shape can be. */
function checkNewShape(world: World, id: ColliderId, shape: Placed): void {
  const { swept = false, solid = null } = world.has(id) ? world.get(id) : {};
  if (swept || solid) validate({ ...shape, swept, solid });
}
