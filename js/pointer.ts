// Turns a pointer event on a canvas into a screen point and a viewport.

import { layoutOf, type Pair, perAxis } from './canvas-layout.js';
import { type Fields, number, object, or } from './check.js';
import { invalid, wrongType } from './errors.js';
import { plainCamera } from './keys.js';
import type { Camera } from './types.js';

/** A viewport that contains no point. A pick in it misses, but still checks its other arguments. */
const NOWHERE = { width: 0, height: 0 };

/** The screen point is in CSS pixels from the top left of the canvas's content box. The pick checks the matrices. */
export function locatePointer(
  event: unknown,
  canvas: unknown,
  camera: unknown,
): { x: number; y: number; camera: Camera } {
  const { clientX, clientY } = object(event, 'event');
  const { view, projection, depth, layers, viewport } = plainCamera(camera);
  const element = object(canvas, 'canvas');
  const measure = element.getBoundingClientRect;
  if (typeof measure !== 'function') throw wrongType('canvas', 'an element', canvas);
  const { left, top, x, y, width, height } = object(measure.call(canvas), "the canvas's rectangle");
  const client = [finite(clientX, 'event.clientX'), finite(clientY, 'event.clientY')];
  const corner = [finite(or(left, x), "the canvas's left"), finite(or(top, y), "the canvas's top")];
  const shownSize: Pair = [finite(width, "the canvas's width"), finite(height, "the canvas's height")];

  const layout = layoutOf(styleOf(element), [Number(element.width), Number(element.height)], shownSize);
  const { borderSize, inset, contentSize, pictureCorner, pictureSize } = layout;
  // The client rectangle includes CSS transforms, and the layout does not.
  const point = perAxis((axis) => (client[axis] - corner[axis]) * (borderSize[axis] / shownSize[axis]) - inset[axis]);
  if (!point.every((pixels, axis) => pixels >= 0 && pixels <= contentSize[axis])) {
    return { x: 0, y: 0, camera: { view, projection, depth, layers, viewport: NOWHERE } as Camera };
  }
  const picture = { x: pictureCorner[0], y: pictureCorner[1], width: pictureSize[0], height: pictureSize[1] };
  return {
    x: point[0],
    y: point[1],
    camera: { view, projection, depth, layers, viewport: or(viewport, picture) } as Camera,
  };
}

/** Undefined for a stand-in for a canvas, such as a worker uses, since `getComputedStyle` takes only real elements. */
function styleOf(canvas: Fields): CSSStyleDeclaration | undefined {
  try {
    return (canvas.ownerDocument as Document | undefined)?.defaultView?.getComputedStyle(canvas as object as Element);
  } catch {
    return undefined;
  }
}

function finite(value: unknown, name: string): number {
  const checked = number(value, name);
  if (Math.abs(checked) <= 1e9) return checked;
  throw invalid(`${name} must be finite, and between -1e9 and 1e9`);
}
