// Works out which colliders of a mesh must be added or edited, and makes those changes. Moves are not planned here.

import type { ColliderId, Placed, World } from 'sweepcast/slim';
import type { Object3D } from 'three';
import { withMeshName } from './check.js';
import { forEachInstance, instancesOf, worldMatrixAt } from './instances.js';
import type { MeshInput, MeshRecord } from './records.js';
import type { ColliderRecord } from './shared/registry.js';
import type { ShapeSource } from './shared/shape-source.js';
import { shapeFrom } from './shared/template.js';
import { validate } from './shared/validate.js';
import { SkinPose } from './skin-pose.js';
import { SkinSource } from './skin-source.js';
import type { Ancestor } from './world-matrices.js';

/** What the collider of the instance at `index` should become. */
interface Change {
  index: number;
  shape: Placed;
  source: ShapeSource;
  isHidden: boolean;
}

export interface Plan {
  /** The mesh's next record. It starts with the colliders that stay, and is completed as the changes are made. */
  record: MeshRecord & { colliders: (ColliderRecord<Object3D> | undefined)[]; pose: MeshRecord['pose'] };
  additions: Change[];
  edits: (Change & { previous: ColliderRecord<Object3D> })[];
}

/** Builds the shapes that the mesh needs, but does not change the world. */
export function planChanges(world: World, input: MeshInput, parent: Ancestor | undefined, isMeshHidden: boolean): Plan {
  const { mesh, template } = input;
  try {
    const plan: Plan = { record: emptyRecord(input, parent, isMeshHidden), additions: [], edits: [] };
    const { instances, colliders, ids } = plan.record;
    forEachInstance(mesh, instances, input.source, (index, source, isVisible) => {
      const previous = input.colliders[index];
      const isHidden = isMeshHidden || !isVisible;
      if (previous?.template !== template || previous.source !== source || previous.isHidden !== isHidden) {
        const shape = shapeFrom(template, source);
        if (!shape) return;
        if (!previous) return void plan.additions.push({ index, shape, source, isHidden });
        if (previous.template === template && previous.source !== source) checkNewShape(world, previous.id, shape);
        plan.edits.push({ index, shape, source, isHidden, previous });
      }
      colliders[index] = previous;
      ids[index] = input.ids[index];
    });
    if (input.source instanceof SkinSource) plan.record.pose = new SkinPose(mesh, input.source, instances.length);
    return plan;
  } catch (error) {
    throw withMeshName(error, mesh);
  }
}

/** The world may refuse an addition, for a bad matrix or because it is full. `undoAdditions` then cleans up. */
export function applyAdditions(world: World, { record, additions }: Plan): void {
  const { mesh, template, instances } = record;
  const { options } = template;
  for (const { index, shape, source, isHidden } of additions) {
    const instanceId = instances.kind === 'plain' ? undefined : index;
    // Not `toArray`. Once V8 has seen it fill a plain array, the game's own `setMatrixAt` calls run many times slower.
    const matrix = worldMatrixAt(mesh, index).elements;
    try {
      // `matrix` comes first because V8 gives a literal that opens with a spread a new hidden class, which is slow.
      const id = world.add({ matrix, ...shape, ...options, enabled: options.enabled && !isHidden });
      record.colliders[index] = { id, mesh, instanceId, template, source, isHidden };
      record.ids[index] = id;
    } catch (error) {
      throw withMeshName(error, mesh, instanceId);
    }
  }
}

export function undoAdditions(world: World, { record, additions }: Plan): void {
  for (const { index } of additions) if (record.ids[index] !== 0) world.remove(record.ids[index]);
}

/** Unless the template is new, an edit keeps the other fields that the caller has set on the collider. */
export function applyEdits(world: World, { record, edits }: Plan): void {
  const { template } = record;
  for (const { index, shape, source, isHidden, previous } of edits) {
    const isNewTemplate = template !== previous.template;
    const changes = {
      ...(isNewTemplate && template.options),
      ...((isNewTemplate || source !== previous.source) && shape),
      ...((isNewTemplate || isHidden !== previous.isHidden) && { enabled: template.options.enabled && !isHidden }),
    };
    if (world.has(previous.id)) world.set(previous.id, changes);
    record.colliders[index] = { ...previous, template, source, isHidden };
  }
}

/** The fields are listed one by one, so that all records have the same hidden class and `sync` reads them quickly. */
function emptyRecord(input: MeshInput, parent: Ancestor | undefined, isHidden: boolean): Plan['record'] {
  const { mesh, geometry, matrixCache, roots, template, source } = input;
  const instances = instancesOf(mesh);
  const colliders = new Array(instances.length);
  const ids = new Uint32Array(instances.length);
  return {
    mesh,
    parent,
    geometry,
    isHidden,
    instances,
    matrixCache,
    pose: undefined,
    ids,
    colliders,
    roots,
    template,
    source,
  };
}

/** The caller may have made the collider swept, and not every shape can be swept. */
function checkNewShape(world: World, id: ColliderId, shape: Placed): void {
  if (world.has(id) && world.get(id).swept) validate({ ...shape, swept: true });
}
