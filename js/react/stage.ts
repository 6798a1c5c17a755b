// What a `<Collisions>` shares with its descendants: the world, and which `<Collider>` each mesh belongs to.

import type { ColliderDesc, ColliderId, World } from 'sweepcast/slim';
import { SceneColliders } from 'sweepcast/three';
import type { Mesh, Object3D } from 'three';
import { validate } from '../scene/validate.js';
import type { TouchHandlers, TouchSide } from './touches.js';

export type Description = Partial<ColliderDesc>;

/** One `<Collider>`. */
export interface Member {
  description: Description;
  handlers: TouchHandlers<unknown>;
  /** The collider of a member that has no children. */
  attached?: ColliderId;
}

export class Stage {
  readonly world: World;
  readonly colliders: SceneColliders;
  /** By their groups. One that is suspended is null, so that an outer one does not take its meshes. */
  readonly #members = new WeakMap<Object3D, Member | null>();
  /** The member that each object last belonged to, which is still told when the object's pairs end. */
  readonly #owners = new WeakMap<Object3D, Member>();
  readonly #meshes = new Set<Object3D>();
  /** The groups that have been added since the last frame. */
  readonly #fresh = new Set<Object3D>();

  constructor(world: World) {
    this.world = world;
    this.colliders = new SceneColliders(world, { watch: true });
  }

  /** Gives the meshes in a group colliders, or gives their colliders the member's new description. */
  describe(group: Object3D, member: Member): void {
    if (!this.#members.get(group)) this.#fresh.add(group);
    this.#members.set(group, member);
    this.colliders.add(group, this.#describeMesh);
  }

  /** Gives a group a collider of its own, or gives that the member's new description. */
  attach(group: Object3D, member: Member): void {
    const description = member.description as ColliderDesc;
    this.#owners.set(group, member);
    if (member.attached === undefined || !this.world.has(member.attached)) {
      member.attached = this.colliders.attach(group, description);
      return;
    }
    // The copy has every field, so a prop that has been taken away goes back to its default.
    const { position, rotation, scale, data = null, ...fields } = validate(description);
    this.world.set(member.attached, { ...fields, data });
  }

  remove(group: Object3D): void {
    this.#members.set(group, null);
    this.#fresh.delete(group);
    this.colliders.remove(group);
  }

  sync(): void {
    this.#meshes.forEach(this.#followIfMoved);
    // An effect may have edited a geometry since it was mounted. Before the first render, that needs no `needsUpdate`.
    for (const group of this.#fresh) this.colliders.add(group);
    this.#fresh.clear();
    this.colliders.sync();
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
    const description = this.#meshes.has(mesh) && this.#owners.get(mesh)?.description;
    if (!description || description.enabled === false || description.offset || description.offsetRotation) return false;
    return (description.type ?? 'mesh') === 'mesh' && !('vertices' in description);
  }

  readonly #describeMesh = (mesh: Mesh): Description | false => {
    const member = this.#memberAbove(mesh);
    if (!member) return false;
    this.#owners.set(mesh, member);
    this.#meshes.add(mesh);
    return member.description;
  };

  /** React may unmount a mesh, or move it to another member, without rendering either member again. */
  readonly #followIfMoved = (mesh: Object3D): void => {
    const member = this.#memberAbove(mesh);
    if (member === this.#owners.get(mesh)) return;
    this.#meshes.delete(mesh);
    if (member) this.colliders.add(mesh, this.#describeMesh);
    else this.colliders.remove(mesh);
  };

  #memberAbove(object: Object3D | null): Member | null {
    if (!object) return null;
    const member = this.#members.get(object);
    return member === undefined ? this.#memberAbove(object.parent) : member;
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
