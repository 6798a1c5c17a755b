// The inspector's controls for one collider.

import { kindOf, SHAPE_KINDS } from '../colliders/catalogue.ts';
import { DEFAULTS, type Entry } from '../colliders/entry.ts';
import { dataOf } from '../colliders/geometry-cache.ts';
import type { Triple } from '../colliders/shape-kind.ts';
import { notify } from '../ui/notice.ts';
import { degreesOf, rotationOf } from './angles.ts';
import type { Editor } from './editor.ts';
import { type Binding, type Form, property } from './form.ts';

const TYPES = Object.fromEntries(SHAPE_KINDS.map(({ label, type }) => [label, type]));
const SIDES = { 'Both sides': 'both', Front: 'front', Back: 'back' } as const;
const INSIDES = { 'Solid if a sensor': 'null', Solid: 'true', Hollow: 'false' };

/** The shapes that a collider has had, by type, so that choosing a type again brings back its model or its sizes. */
export type FormerShapes = Map<string, Pick<Entry, 'shape' | 'solid' | 'pickSide'>>;

/** lil-gui makes no control for a value that is null. */
const SOLID: Binding<string> = { read: ({ solid }) => `${solid}`, write: (text) => ({ solid: JSON.parse(text) }) };

/** No direction is shown as zeros. */
const ONE_WAY: Binding<Triple> = {
  read: ({ oneWay }) => oneWay ?? [0, 0, 0],
  write: (direction) => ({ oneWay: direction.some((along) => along !== 0) ? direction : null }),
};

export function addColliderFields(form: Form, { type, shape }: Entry, former: FormerShapes): void {
  const { hasTriangles } = kindOf(type);
  form.field('Name', property('name'));
  const flags = form.row('Flags', 'flags');
  flags.field('Static', property('static'));
  flags.field('Sensor', property('sensor'));
  flags.field('Enabled', property('enabled'));
  form.field('Shape', typeField(former), TYPES);
  for (const [name, value] of Object.entries(shape)) {
    const label = name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (first) => ` ${first.toLowerCase()}`);
    if (Array.isArray(value)) form.vector(label, shapeField(name, value));
    else if (typeof value === 'number') form.number(label, shapeField(name, value));
  }
  if (hasTriangles) form.field('Inside', SOLID, INSIDES);
  form.vector('Position', property('position'));
  form.vector('Rotation', inDegrees('rotation'));
  form.vector('Scale', property('scale'));
  form.vector('Offset', property('offset'));
  form.vector('Offset turn', inDegrees('offsetRotation'));
  form.number('Spin, °/s', spinOf(form.editor));
  form.bits('Layers', property('layers'));
  form.hex('Layers, hex', property('layers'));
  form.bits('Mask', property('mask'));
  form.hex('Mask, hex', property('mask'));
  // With `false`, the step is for the arrow keys only, and a typed fraction is refused rather than rounded.
  form.number('Owner', property('owner')).step(1, false);
  form.vector('One way', ONE_WAY);
  form.bits('Pick layers', property('pickLayers'));
  if (hasTriangles) form.field('Pick side', property('pickSide'), SIDES);
  form.field('Pick only', property('pickOnly'));
}

function typeField(former: FormerShapes): Binding<string> {
  return {
    read: ({ type }) => type,
    write(type, { type: oldType, shape, solid, pickSide }) {
      const [old, kind] = [kindOf(oldType), kindOf(type)];
      former.set(oldType, { shape, solid, pickSide });
      if (dataOf(shape) !== dataOf(old.initial) && !former.has(type))
        notify(
          'news',
          `The collider now has a stock shape. To get its own shape back, choose ${old.label} again before you leave the editor.`,
        );
      return { type, shape: kind.initial, solid: DEFAULTS.solid, pickSide: DEFAULTS.pickSide, ...former.get(type) };
    },
  };
}

function shapeField<Value extends number | Triple>(name: string, fallback: Value): Binding<Value> {
  return {
    // A control outlives a change of type by a frame.
    read: ({ shape }) => (shape[name] as Value | undefined) ?? fallback,
    write: (value, { shape }) => ({ shape: { ...shape, [name]: value } }),
  };
}

function inDegrees(name: 'rotation' | 'offsetRotation'): Binding<Triple> {
  return { read: (entry) => degreesOf(entry[name]), write: (degrees) => ({ [name]: rotationOf(degrees) }) };
}

/** A new spin starts from where the collider has spun to. */
function spinOf(editor: Editor): Binding<number> {
  return {
    read: ({ spin }) => spin,
    write: (spin, entry) => (spin === entry.spin ? {} : { spin, rotation: editor.selectionAsShown()[0].rotation }),
  };
}
