import { html, render } from 'lit-html';
import { Magnet } from 'lucide';
import { closestPoint, contains } from 'sweepcast';
import { Euler, Group, Quaternion, Vector3 } from 'three';
import { kindOf, SHAPE_KINDS } from '../colliders/catalogue.ts';
import { ColliderView } from '../colliders/collider-view.ts';
import { describe, type Entry, newEntry } from '../colliders/entry.ts';
import { keepOnly } from '../colliders/geometry-cache.ts';
import type { RunningScene, SceneContext, SceneDefinition } from '../scene.ts';
import { Gizmo } from '../stage/gizmo.ts';
import { nudgeShortcuts } from '../stage/keys.ts';
import { Lines } from '../stage/lines.ts';
import { Marker } from '../stage/marker.ts';
import { palette } from '../stage/palette.ts';
import { appendDiv } from '../ui/dom.ts';
import { createFields } from '../ui/fields.ts';
import { decimal, point } from '../ui/format.ts';
import { type Button, button, note, readings } from '../ui/parts.ts';
import { buttonShortcuts } from '../ui/shortcuts.ts';

/** So that the point cannot be dragged out of reach. */
const REACH = 6;

const EXHIBITS = SHAPE_KINDS.map((kind) => {
  const rotation = new Quaternion().setFromEuler(new Euler(0.25, 0.5, 0.3)).toArray();
  return { kind, entry: newEntry(kind, { position: [0, 1.5, 0], rotation, scale: [2.2, 2.2, 2.2] }) };
});

class ClosestPointScene implements RunningScene {
  readonly shortcuts;
  readonly #settings = { surface: false };
  readonly #views = new Map(EXHIBITS.map(({ entry }) => [entry, new ColliderView()]));
  readonly #link = new Lines({ color: palette.selected, linewidth: 2.5, depthTest: false, transparent: true });
  /** Down to the floor, to show how far away the point is. */
  readonly #plumb = new Lines({ color: palette.muted });
  readonly #gizmo: Gizmo;
  readonly #pointMarker: Marker;
  readonly #closestMarker: Marker;
  readonly #answer: HTMLElement;
  readonly #shapes: HTMLElement;
  #entry: Entry = EXHIBITS[0].entry;

  constructor(readonly context: SceneContext) {
    const { stage, panels, signal } = context;
    stage.rig.viewpoint = { projection: 'perspective', position: [4.6, 5, 8], target: [0, 1.9, 0] };
    this.#gizmo = new Gizmo(stage, { signal, onDrag: () => this.#moveTo(this.#point.clampScalar(-REACH, REACH)) });
    this.#gizmo.removePlaneHandles();
    this.#pointMarker = new Marker(stage, palette.text, 9);
    this.#closestMarker = new Marker(stage, palette.selected, 6);
    // The smaller of the two stays in sight when they meet.
    this.#closestMarker.renderOrder++;
    for (const [entry, view] of this.#views) view.place(entry);
    stage.show(
      new Group().add(...this.#views.values(), this.#link, this.#plumb, this.#pointMarker, this.#closestMarker),
      signal,
    );
    signal.addEventListener('abort', () => keepOnly([]));

    const snap = {
      label: 'Go to the closest point',
      icon: Magnet,
      keys: ['C'],
      run: () => this.#moveTo(this.#closest),
    };
    this.#answer = this.#addPanel(panels.add('Answer', 'right'), snap);
    this.#shapes = appendDiv(panels.add('Shape', 'left'), 'button-grid');
    const nudge = (step: Vector3) => this.#moveTo(this.#point.add(step).clampScalar(-REACH, REACH));
    this.shortcuts = [
      ...buttonShortcuts([...this.#shapeButtons(), snap]),
      ...nudgeShortcuts(stage.rig, 'the point', nudge),
    ];
    this.#moveTo(new Vector3(-1, 3, 1.5));
  }

  update(): void {
    this.#gizmo.update(true);
  }

  get #point(): Vector3 {
    return this.#gizmo.handle.position;
  }

  get #closest(): Vector3 {
    return new Vector3().copy(closestPoint(describe(this.#entry), this.#point, this.#settings));
  }

  #moveTo(position: Vector3): void {
    this.#point.copy(position);
    this.#show();
  }

  #show(): void {
    const closest = this.#closest;
    const isContained = contains(describe(this.#entry), this.#point);
    for (const [entry, view] of this.#views) {
      view.visible = entry === this.#entry;
      view.paint({ colour: isContained ? palette.touching : palette.idle, opacity: 0.55 });
    }
    this.#pointMarker.position.copy(this.#point);
    this.#closestMarker.position.copy(closest);
    this.#link.setEnds([...this.#point, ...closest]);
    this.#plumb.setEnds([...this.#point, this.#point.x, 0, this.#point.z]);
    this.context.stage.redraw();

    // The picture does not tell that a mesh is hollow or a plane endless, and the answer depends on that.
    this.context.showHint(kindOf(this.#entry.type).remark);
    render(
      this.#shapeButtons().map((one) => button(one)),
      this.#shapes,
    );
    const rows = readings([
      ['Contained', isContained ? 'Yes' : 'No', isContained ? 'touching' : 'idle'],
      ['Point', point(this.#point), 'text'],
      ['Closest point', point(closest), 'selected'],
      ['Distance', decimal(closest.distanceTo(this.#point))],
    ]);
    render(rows, this.#answer);
  }

  #shapeButtons(): Button[] {
    return EXHIBITS.map(({ kind: { label, icon }, entry }, index) => {
      const run = () => {
        this.#entry = entry;
        this.#show();
      };
      return {
        label,
        icon,
        keys: index < 9 ? [`Digit${index + 1}`] : undefined,
        isPressed: entry === this.#entry,
        run,
      };
    });
  }

  /** Returns the place for the answer. */
  #addPanel(panel: HTMLElement, snap: Button): HTMLElement {
    const answer = appendDiv(panel);
    createFields(panel, this.context.signal)
      .add(this.#settings, 'surface')
      .name('From inside, go to the surface')
      .onChange(() => this.#show());
    const rule = 'Boundaries count as inside, so even a thin shape contains its closest point.';
    render(html`${button(snap)}${note(rule)}`, appendDiv(panel, 'stack'));
    return answer;
  }
}

export default {
  title: 'Closest point',
  hint: 'Drag the white point round each shape, and into it.',
  order: 40,
  open: (context) => new ClosestPointScene(context),
} satisfies SceneDefinition;
