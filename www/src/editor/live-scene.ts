import { type ColliderId, World } from 'sweepcast';
import { Box3, Group, MathUtils, Quaternion, Sphere, Vector3 } from 'three';
import { ColliderView } from '../colliders/collider-view.ts';
import { describe, type Entry, quaternionOf } from '../colliders/entry.ts';
import { dataOf } from '../colliders/geometry-cache.ts';
import { poseAt } from '../colliders/skin-data.ts';
import { type ColourName, palette } from '../stage/palette.ts';
import { allRounded } from '../ui/format.ts';
import type { Entries, Key } from './document.ts';
import { type Touch, touchesIn } from './touches.ts';

const OPACITY = { solid: 1, sensor: 0.25, disabled: 0.15 };

/** One entry of the document, as a collider and a picture. */
export class Member {
  readonly view = new ColliderView();
  id: ColliderId = 0;
  /** How many others it touches. */
  contacts = 0;
  /** How far it has spun. That is no part of the document. */
  degrees = 0;
  /** How long it has played its animation, if it is a skin. */
  seconds = 0;

  constructor(
    readonly key: Key,
    public entry: Entry,
  ) {}

  get spun(): Quaternion {
    return new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), MathUtils.degToRad(this.degrees));
  }

  /** The entry as it stands now. */
  get current(): Entry {
    if (this.degrees === 0) return this.entry;
    return { ...this.entry, rotation: allRounded(quaternionOf(this.entry.rotation).multiply(this.spun).toArray(), 9) };
  }

  get colour(): ColourName {
    if (this.contacts > 0) return 'touching';
    if (this.entry.sensor) return 'sensor';
    return this.entry.static || !this.entry.enabled ? 'static' : 'idle';
  }
}

/** Keeps a `World` and its picture in step with the document. */
export class LiveScene {
  readonly world = new World<Member>();
  readonly root = new Group();
  readonly members = new Map<Key, Member>();
  #pairs: Uint32Array = new Uint32Array();
  /** How far each entry had spun when it was replaced or removed, for an undo to go on from. */
  readonly #spun = new WeakMap<Entry, number>();

  constructor(onEvent: (kind: 'begin' | 'end', a: Entry, b: Entry) => void) {
    for (const kind of ['begin', 'end'] as const) {
      this.world.on(kind, (...ids) => {
        // `data` still answers for a removed collider when its pairs end.
        const [a, b] = ids.map((id) => this.world.data(id) as Member);
        for (const member of [a, b]) member.contacts += kind === 'begin' ? 1 : -1;
        onEvent(kind, a.entry, b.entry);
      });
    }
  }

  follow(entries: Entries): void {
    for (const member of this.members.values()) {
      if (!entries.has(member.key)) this.#remove(member);
    }
    for (const [key, entry] of entries) {
      const member = this.members.get(key);
      if (!member) this.#add(new Member(key, entry));
      else if (member.entry !== entry) this.#change(member, entry);
    }
  }

  step(): void {
    this.#pairs = this.world.step().pairs;
  }

  /** The first `most` pairs of the last step, of all or of one member. */
  touches(most: number, member?: Member): Touch[] {
    return touchesIn(this.world, this.#pairs, most, member?.id);
  }

  ballRound(members: Iterable<Member>): Sphere {
    const box = new Box3();
    for (const { id, entry } of members) {
      const bounds = this.world.bounds(id, new Box3()) as Box3;
      // A plane or a ray has no end to fit in.
      if (Number.isFinite(bounds.getSize(new Vector3()).length())) box.union(bounds);
      else box.expandByPoint(new Vector3(...entry.position));
    }
    return box.getBoundingSphere(new Sphere());
  }

  /** Plays the skins, and turns all that have a spin but those that hold still. Returns whether anything moved. */
  play(seconds: number, still: ReadonlySet<Key>): boolean {
    const members = [...this.members.values()];
    const spinning = members.filter(({ key, entry }) => entry.spin !== 0 && !still.has(key));
    for (const member of spinning) {
      member.degrees = (member.degrees + member.entry.spin * seconds) % 360;
      const { current } = member;
      this.world.setTransform(member.id, current.position, current.rotation);
      member.view.place(current);
    }
    const skins = members.filter(({ entry }) => entry.type === 'skin');
    for (const member of skins) {
      member.seconds += seconds;
      this.#pose(member);
    }
    return spinning.length + skins.length > 0;
  }

  paint(selected: ReadonlySet<Key>, hovered: ReadonlySet<Key>): void {
    for (const { key, entry, view, colour } of this.members.values()) {
      const opacity = entry.enabled ? OPACITY[entry.sensor ? 'sensor' : 'solid'] : OPACITY.disabled;
      view.paint({ colour: palette[colour], opacity, isSelected: selected.has(key), isHovered: hovered.has(key) });
    }
  }

  #add(member: Member): void {
    member.degrees = this.#spun.get(member.entry) ?? 0;
    member.id = this.world.add({ ...describe<Member>(member.current), data: member });
    this.root.add(member.view);
    this.members.set(member.key, member);
    this.#place(member);
  }

  #change(member: Member, entry: Entry): void {
    this.#spun.set(member.entry, member.degrees);
    // An edit of the spin puts the turn so far into the rotation.
    if (entry.spin !== member.entry.spin) member.degrees = this.#spun.get(entry) ?? 0;
    member.entry = entry;
    this.world.set(member.id, describe(member.current));
    this.#place(member);
  }

  #place(member: Member): void {
    member.view.place(member.current);
    this.#pose(member);
  }

  #pose({ id, entry, seconds, view }: Member): void {
    const data = dataOf(entry.shape);
    if (data?.type !== 'skin') return;
    const pose = poseAt(data, seconds);
    this.world.setSkinPose(id, pose);
    view.setPose(pose);
  }

  #remove({ id, key, view, entry, degrees }: Member): void {
    this.#spun.set(entry, degrees);
    this.world.remove(id);
    view.dispose();
    this.members.delete(key);
  }
}
