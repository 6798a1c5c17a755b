import type GUI from 'lil-gui';
import { nothing, render } from 'lit-html';
import type { Hit } from 'sweepcast';
import { Euler, MathUtils, Quaternion } from 'three';
import { kindOf, SHAPE_KINDS } from '../colliders/catalogue.ts';
import { type Entry, nameOf, quaternionOf, type Rotation } from '../colliders/entry.ts';
import { dataOf } from '../colliders/geometry-cache.ts';
import type { Triple } from '../colliders/shape-kind.ts';
import { shortened } from '../scene-file/problem.ts';
import { appendDiv } from '../ui/dom.ts';
import { createFields } from '../ui/fields.ts';
import { allRounded, count, decimal, point } from '../ui/format.ts';
import { note, type Reading, readings } from '../ui/parts.ts';
import type { Editor } from './editor.ts';
import { type Binding, Form, property } from './form.ts';
import type { LiveScene, Member } from './live-scene.ts';

/** With y first, a turn round the vertical reads as one angle all the way round. */
const ANGLE_ORDER = 'YXZ';
const MOST_CONTACTS_LISTED = 8;
const TYPES = Object.fromEntries(SHAPE_KINDS.map(({ label, type }) => [label, type]));

/** The selected collider's fields and contacts, and where it was clicked. */
export class Inspector {
  readonly #summary: HTMLElement;
  readonly #facts: HTMLElement;
  #gui: GUI | undefined;
  /** The collider and type that the controls were made for. */
  #subject = '';
  #shown: Entry | undefined;

  constructor(
    readonly panel: HTMLElement,
    readonly editor: Editor,
  ) {
    this.#summary = appendDiv(panel);
    this.#facts = appendDiv(panel, 'facts');
  }

  update(): void {
    const { doc, live, selector, selectedMembers } = this.editor;
    const { hit } = selector;
    const entry = doc.sole?.entry;
    this.#summary.className = hit ? 'hit' : '';
    this.#summary.hidden = entry !== undefined && !hit;
    render(entry ? hitReadings(hit) : note(aboutSelection(selectedMembers.length)), this.#summary);
    const facts = entry ? [...geometryFacts(entry), ...contactFacts(live, selectedMembers[0])] : [];
    this.#facts.hidden = facts.length === 0;
    render(readings(facts), this.#facts);

    const subject = `${doc.sole?.key} ${entry?.type}`;
    if (subject !== this.#subject) this.#rebuild(entry);
    else if (entry !== this.#shown)
      for (const control of this.#gui?.controllersRecursive() ?? []) control.updateDisplay();
    this.#subject = subject;
    this.#shown = entry;
  }

  #rebuild(entry: Entry | undefined): void {
    const wasChoosingType = this.panel.querySelector('select:focus');
    this.#gui?.destroy();
    this.#gui = entry && createFields(this.panel);
    if (this.#gui && entry) addFields(new Form(this.#gui, this.editor), entry);
    if (wasChoosingType) this.panel.querySelector('select')?.focus();
  }
}

function aboutSelection(size: number): string {
  if (size === 0)
    return 'Nothing is selected. Choose a shape in the view or in the list, or drag a rectangle with Shift held.';
  return `${count(size)} colliders are selected. Move, turn, scale, duplicate or delete them together.`;
}

function hitReadings(hit: Hit | undefined): unknown {
  if (!hit) return nothing;
  const rows: Reading[] = [
    ['Hit point', point(hit.point)],
    ['Normal', point(hit.normal)],
  ];
  return readings(hit.triangle === undefined ? rows : [...rows, ['Triangle', `${hit.triangle}`]]);
}

function geometryFacts({ shape }: Entry): Reading[] {
  const data = dataOf(shape);
  if (!data) return [];
  if (data.type === 'convex') return [['Points', count(data.points.length / 3)]];
  if (data.type === 'mesh') return [['Triangles', count(data.indices.length / 3)]];
  return [['Rows and columns', `${count(data.rows)} × ${count(data.columns)}`]];
}

function contactFacts(live: LiveScene, member: Member): Reading[] {
  return live.touches(MOST_CONTACTS_LISTED, member).map(({ a, b, contact }) => {
    const other = nameOf((a === member ? b : a).entry);
    return [`Touches ${shortened(other, 20)}`, contact ? `${decimal(contact.depth)} deep` : 'No depth'];
  });
}

function addFields(form: Form, { shape }: Entry): void {
  form.field('Name', property('name'));
  const flags = form.row('Flags', 'flags');
  flags.field('Static', property('static'));
  flags.field('Sensor', property('sensor'));
  flags.field('Enabled', property('enabled'));
  form.field('Shape', { read: ({ type }) => type, write: (type) => ({ type, shape: kindOf(type).initial }) }, TYPES);
  for (const [name, value] of Object.entries(shape)) {
    const label = name[0].toUpperCase() + name.slice(1);
    if (Array.isArray(value)) form.vector(label, shapeField(name, value));
    else if (typeof value === 'number') form.number(label, shapeField(name, value));
  }
  form.vector('Position', property('position'));
  form.vector('Rotation', inDegrees('rotation'));
  form.vector('Scale', property('scale'));
  form.vector('Offset', property('offset'));
  form.vector('Offset turn', inDegrees('offsetRotation'));
  form.number('Spin, °/s', property('spin'));
  addFilters(form);
}

function addFilters(form: Form): void {
  form.bits('Layers', property('layers'));
  form.hex('Layers, hex', property('layers'));
  form.bits('Mask', property('mask'));
  form.hex('Mask, hex', property('mask'));
  form.number('Owner', property('owner')).step(1);
}

function shapeField<Value extends number | Triple>(name: string, fallback: Value): Binding<Value> {
  return {
    // A control outlives a change of type by a frame.
    read: ({ shape }) => (shape[name] as Value | undefined) ?? fallback,
    write: (value, { shape }) => ({ shape: { ...shape, [name]: value } }),
  };
}

/** A rotation has many sets of angles. The set that was typed is kept for as long as the rotation is. */
function inDegrees(name: 'rotation' | 'offsetRotation'): Binding<Triple> {
  let typed: { angles: Triple; rotation: Rotation } | undefined;
  return {
    read(entry) {
      if (typed?.rotation.join() === entry[name].join()) return typed.angles;
      const { x, y, z } = new Euler().setFromQuaternion(quaternionOf(entry[name]), ANGLE_ORDER);
      return allRounded([x, y, z].map(MathUtils.radToDeg) as Triple, 2);
    },
    write(angles) {
      const [x, y, z] = angles.map(MathUtils.degToRad);
      typed = {
        angles,
        rotation: allRounded(new Quaternion().setFromEuler(new Euler(x, y, z, ANGLE_ORDER)).toArray(), 9),
      };
      return { [name]: typed.rotation };
    },
  };
}
