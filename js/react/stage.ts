// What a `<Collisions>` shares with its descendants: the world, and which `<Collider>` each mesh belongs to.

import type { Instance } from '@react-three/fiber';
import { type ColliderDesc, type ColliderId, SweepcastError, type World } from 'sweepcast/slim';
import { SceneColliders } from 'sweepcast/three';
import type { Mesh, Object3D } from 'three';
import { validate } from '../scene/validate.js';
import { watch } from '../scene/watchers.js';
import type { TouchHandlers, TouchSide } from './touches.js';

export type Description = Partial<ColliderDesc>;

/** One `<Collider>`. */
export interface Member {
  description: Description;
  /** Whether the description is a whole shape, which needs no mesh. */
  isWhole: boolean;
  handlers: TouchHandlers<unknown>;
}

/** What had colliders when the world was saved. */
interface Snapshot {
  descriptions: Map<Object3D, Description>;
  attached: Map<Object3D, ColliderId>;
  meshes: Object3D[];
}

export class Stage {
  readonly world: World;
  readonly colliders: SceneColliders;
  /** By their groups. */
  readonly #members = new Map<Object3D, Member>();
  /** The groups of members that are suspended or gone. An outer member does not take their meshes. */
  readonly #retired = new WeakSet<Object3D>();
  /** The member that each object last belonged to, which is still told when the object's pairs end. */
  readonly #owners = new WeakMap<Object3D, Member>();
  /** The meshes under the members, each with the member that describes its colliders. It has none while it is suspended. */
  readonly #meshes = new Map<Object3D, Member | undefined>();
  /** The colliders of the members that have a whole shape and no mesh, by their groups. */
  #attached = new Map<Object3D, ColliderId>();
  /** The groups that have been added since the last frame. */
  readonly #fresh = new Set<Object3D>();
  #haveMeshesChanged = false;
  readonly #snapshots = new WeakMap<object, Snapshot>();
  /** What the world holds, from a load until the next sync. */
  #loaded: Snapshot | undefined;
  readonly #reported = new Set<string>();

  constructor(world: World) {
    this.world = world;
    this.colliders = new SceneColliders(world, { watch: true });
    watch(world, this);
  }

  /** Makes a member's colliders, or gives them its new description. */
  describe(group: Object3D, member: Member): void {
    if (!this.#members.has(group)) this.#fresh.add(group);
    this.#members.set(group, member);
    this.#owners.set(group, member);
    this.#loaded?.descriptions.set(group, member.description);
    this.colliders.add(group, this.#describeMesh);
    const attached = this.#attached.get(group);
    if (attached !== undefined && member.isWhole && this.world.has(attached)) {
      // The copy has every field, so a prop that has been taken away goes back to its default.
      const { position, rotation, scale, data = null, ...fields } = validate(member.description as ColliderDesc);
      this.world.set(attached, { ...fields, data });
    }
    this.#attachIfBare(member, group);
  }

  remove(group: Object3D): void {
    this.#members.delete(group);
    this.#retired.add(group);
    this.#attached.delete(group);
    this.#fresh.delete(group);
    this.colliders.remove(group);
  }

  /** An error in a frame would stop Fiber from drawing, so a mesh with bad numbers holds up only its own member. */
  sync(): void {
    try {
      this.#follow();
      this.colliders.sync();
    } catch (error) {
      if (!(error instanceof SweepcastError)) throw error;
      for (const group of this.#members.keys()) this.#reportingErrors(() => this.colliders.sync(group));
    }
    if (this.#haveMeshesChanged) this.#members.forEach(this.#attachIfBare);
    this.#haveMeshesChanged = false;
  }

  /** Calls the handlers of the members, until the function that it returns is called. */
  listen(): () => void {
    const stopBegin = this.world.on('begin', (a, b) => this.#report('onEnter', a, b));
    const stopEnd = this.world.on('end', (a, b) => this.#report('onExit', a, b));
    return () => {
      stopBegin();
      stopEnd();
    };
  }

  /** Whether a mesh's colliders are enabled and are its own triangles, so that a pick of them is a pick of it. */
  hasExactColliders(mesh: Object3D): boolean {
    const description = !this.#loaded && this.#meshes.get(mesh)?.description;
    if (!description || description.enabled === false || description.offset || description.offsetRotation) return false;
    // A ray that starts inside a solid does not meet its triangles.
    if (description.solid ?? description.sensor) return false;
    return (description.type ?? 'mesh') === 'mesh' && !('vertices' in description);
  }

  onSave(token: object): void {
    const descriptions = new Map(
      this.#loaded?.descriptions ?? [...this.#members].map(([group, { description }]) => [group, description]),
    );
    const meshes = this.#loaded?.meshes ?? [...this.#meshes.keys()];
    this.#snapshots.set(token, { descriptions, attached: new Map(this.#attached), meshes });
  }

  onLoad(token: object): void {
    const { descriptions, attached, meshes = [] } = this.#snapshots.get(token) ?? {};
    this.#attached = new Map(attached);
    this.#loaded = { descriptions: new Map(descriptions), attached: this.#attached, meshes };
  }

  onMove(): void {}

  #follow(): void {
    if (this.#loaded) this.#catchUp(this.#loaded);
    this.#meshes.forEach(this.#followIfMoved);
    // An effect may have edited a geometry since it was mounted. Before the first render, that needs no `needsUpdate`.
    for (const group of this.#fresh) this.#reportingErrors(() => this.colliders.add(group));
    this.#fresh.clear();
  }

  /** A load does not rewind React, so whatever has mounted, unmounted or changed since the save is done again. */
  #catchUp({ descriptions, meshes }: Snapshot): void {
    this.#loaded = undefined;
    for (const group of descriptions.keys()) if (!this.#members.has(group)) this.remove(group);
    for (const mesh of meshes) if (!this.#meshes.get(mesh)) this.colliders.remove(mesh);
    for (const [group, member] of this.#members) {
      if (descriptions.get(group) !== member.description) this.describe(group, member);
    }
    this.#haveMeshesChanged = true;
  }

  readonly #attachIfBare = (member: Member, group: Object3D): void => {
    const id = this.#attached.get(group);
    const isBare = member.isWhole && !this.#hasMeshes(group, member);
    if (isBare && id === undefined) {
      this.#attached.set(group, this.colliders.attach(group, member.description as ColliderDesc));
    } else if (!isBare && id !== undefined) {
      this.#attached.delete(group);
      this.world.remove(id);
    }
  };

  #hasMeshes(object: Object3D, member: Member): boolean {
    return this.#meshes.get(object) === member || object.children.some((child) => this.#hasMeshes(child, member));
  }

  readonly #describeMesh = (mesh: Mesh): Description | false => {
    const above = this.#memberAbove(mesh);
    const member = isSuspended(mesh) ? undefined : above;
    if (above) this.#meshes.set(mesh, member);
    if (member) this.#owners.set(mesh, member);
    this.#haveMeshesChanged = true;
    return member?.description ?? false;
  };

  /** React may unmount a mesh, suspend it, or move it to another member, without rendering either member again. */
  readonly #followIfMoved = (previous: Member | undefined, mesh: Object3D): void => {
    const member = this.#memberAbove(mesh);
    if (member) {
      if (previous !== (isSuspended(mesh) ? undefined : member)) this.colliders.add(mesh, this.#describeMesh);
      return;
    }
    this.#meshes.delete(mesh);
    this.colliders.remove(mesh);
    this.#haveMeshesChanged = true;
  };

  #memberAbove(object: Object3D | null): Member | undefined {
    if (!object) return undefined;
    return this.#members.get(object) ?? (this.#retired.has(object) ? undefined : this.#memberAbove(object.parent));
  }

  #reportingErrors(call: () => void): void {
    try {
      call();
    } catch (error) {
      if (!(error instanceof SweepcastError)) throw error;
      if (!this.#reported.has(error.message)) console.error(error);
      this.#reported.add(error.message);
    }
  }

  #report(name: keyof TouchHandlers<unknown>, a: ColliderId, b: ColliderId): void {
    const sides = [this.#sideOf(a), this.#sideOf(b)];
    const members = sides.map(({ object }) => object && this.#owners.get(object));
    if (members[0] === members[1]) return;
    members[0]?.handlers[name]?.({ self: sides[0], other: sides[1] });
    members[1]?.handlers[name]?.({ self: sides[1], other: sides[0] });
  }

  #sideOf(id: ColliderId): TouchSide {
    const { object, instanceId } = this.colliders.resolve(id) ?? {};
    return { id, object, instanceId, data: this.world.data(id) ?? undefined };
  }
}

/** A `<Suspense>` leaves its content in the scene while it shows the fallback. */
function isSuspended(object: Object3D | null): boolean {
  return object !== null && ((object as Instance<Object3D>['object']).__r3f?.isHidden || isSuspended(object.parent));
}
