import type GUI from 'lil-gui';
import { nothing, render } from 'lit-html';
import type { Hit } from 'sweepcast';
import { kindOf } from '../colliders/catalogue.ts';
import { type Entry, nameOf } from '../colliders/entry.ts';
import { dataOf } from '../colliders/geometry-cache.ts';
import { shortened } from '../scene-file/problem.ts';
import { appendDiv } from '../ui/dom.ts';
import { createFields } from '../ui/fields.ts';
import { count, decimal, point } from '../ui/format.ts';
import { note, type Reading, readings } from '../ui/parts.ts';
import { addColliderFields, type FormerShapes } from './collider-fields.ts';
import type { Editor } from './editor.ts';
import { Form } from './form.ts';
import type { LiveScene, Member } from './live-scene.ts';

const MOST_CONTACTS_LISTED = 8;
const ABOUT_MEASURING = 'Click the first point. Green is a corner, and cyan an edge.';
const PART_NAMES: Record<string, string> = { voxels: 'Cell', points: 'Point', lines: 'Segment' };

/**
 * The selected collider's fields and contacts, and where it was clicked. No edit moves a field: what stands above and
 * below them keeps its room until another collider is selected.
 */
export class Inspector {
  readonly #summary: HTMLElement;
  readonly #facts: HTMLElement;
  /** By the colliders' keys. */
  readonly #formerShapes = new Map<number, FormerShapes>();
  #gui: GUI | undefined;
  #key: number | undefined;
  #shown: Entry | undefined;
  #hitRows: Reading[] = [];

  constructor(
    readonly panel: HTMLElement,
    readonly editor: Editor,
  ) {
    this.#summary = appendDiv(panel);
    this.#facts = appendDiv(panel, 'facts');
  }

  update(): void {
    const { doc, selector } = this.editor;
    const sole = selector.tool === 'measure' ? undefined : doc.sole;
    const { key, entry } = sole ?? {};
    const isAnother = key !== this.#key;
    if (isAnother) this.#hitRows = [];
    this.#showSummary(entry);
    this.#showFacts(entry, isAnother);
    if (isAnother || entry?.type !== this.#shown?.type) this.#rebuild(sole);
    else if (entry !== this.#shown)
      for (const control of this.#gui?.controllersRecursive() ?? []) control.updateDisplay();
    this.#key = key;
    this.#shown = entry;
  }

  #showSummary(entry: Entry | undefined): void {
    const { selector, selectedMembers } = this.editor;
    const { hit, ruler } = selector;
    this.#hitRows = hit && entry ? hitReadings(hit, entry) : this.#hitRows.map(([label]) => [label, '–']);
    const rows = ruler.isEmpty ? this.#hitRows : ruler.readings;
    this.#summary.className = rows.length > 0 ? 'hit' : '';
    this.#summary.hidden = entry !== undefined && rows.length === 0;
    const about = entry
      ? nothing
      : note(selector.tool === 'measure' ? ABOUT_MEASURING : aboutSelection(selectedMembers.length));
    render(rows.length > 0 ? readings(rows) : about, this.#summary);
  }

  #showFacts(entry: Entry | undefined, isAnother: boolean): void {
    const { live, selectedMembers } = this.editor;
    const facts = entry
      ? [...(kindOf(entry.type).facts?.(entry.shape) ?? []), ...touches(live, selectedMembers[0])]
      : [];
    // A panel that is scrolled to its end would slide down if its content shrank.
    this.#facts.style.minHeight = isAnother ? '' : `${this.#facts.offsetHeight}px`;
    render(readings(facts), this.#facts);
  }

  #rebuild(sole: { key: number; entry: Entry } | undefined): void {
    const wasChoosingType = this.panel.querySelector('select:focus');
    this.#gui?.destroy();
    this.#gui = sole && createFields(this.panel);
    if (this.#gui && sole) {
      const former = this.#formerShapes.get(sole.key) ?? new Map();
      this.#formerShapes.set(sole.key, former);
      addColliderFields(new Form(this.#gui, this.editor), sole.entry, former);
    }
    if (wasChoosingType) this.panel.querySelector('select')?.focus();
  }
}

function aboutSelection(size: number): string {
  if (size === 0)
    return 'Nothing is selected. Choose a shape in the view or in the list, or drag a rectangle with Shift held.';
  return `${count(size)} colliders are selected. Move, turn, scale, duplicate or delete them together.`;
}

function hitReadings(hit: Hit, { type, shape }: Entry): Reading[] {
  const data = dataOf(shape);
  const bone = data?.type === 'skin' && hit.bone !== undefined ? shortened(data.boneNames[hit.bone], 24) : undefined;
  const rows: [string, string | number | undefined][] = [
    ['Hit point', point(hit.point)],
    ['Normal', point(hit.normal)],
    ['Triangle', hit.triangle],
    [PART_NAMES[type] ?? 'Part', hit.part],
    ['Bone', bone],
  ];
  return rows.filter(([, value]) => value !== undefined).map(([label, value]) => [label, `${value}`]);
}

function touches(live: LiveScene, member: Member): Reading[] {
  return live.touches(MOST_CONTACTS_LISTED, member).map(({ a, b, contact }) => {
    const other = nameOf((a === member ? b : a).entry);
    return [`Touches ${shortened(other, 20)}`, contact ? `${decimal(contact.depth)} deep` : 'No depth'];
  });
}
