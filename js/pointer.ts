// Turns a pointer event on a canvas into a screen point and a viewport.

import { type Layout, layoutOf, type Pair, perAxis } from './canvas-layout.js';
import { transformOf, unknownTransform, untransformed } from './canvas-transform.js';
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
  const fields = object(event, 'event');
  const { view, projection, depth, layers, viewport } = plainCamera(camera);
  const element = object(canvas, 'canvas');
  const measure = element.getBoundingClientRect;
  if (typeof measure !== 'function') throw wrongType('canvas', 'an element', canvas);
  const { left, top, x, y, width, height } = object(measure.call(canvas), "the canvas's rectangle");
  const client = [finite(fields.clientX, 'event.clientX'), finite(fields.clientY, 'event.clientY')];
  const corner = [finite(or(left, x), "the canvas's left"), finite(or(top, y), "the canvas's top")];
  const shownSize: Pair = [finite(width, "the canvas's width"), finite(height, "the canvas's height")];

  const style = styleOf(element);
  const layout = layoutOf(style, [Number(element.width), Number(element.height)], shownSize);
  const { contentSize, pictureCorner, pictureSize } = layout;
  const picture = { x: pictureCorner[0], y: pictureCorner[1], width: pictureSize[0], height: pictureSize[1] };
  const shown = or(viewport, picture);
  const inRectangle = perAxis((axis) => client[axis] - corner[axis]);
  const point = isLocked(fields, element)
    ? middleOf(shown)
    : inContentBox(inRectangle, shownSize, layout, fields, style && (canvas as Element));
  const isOnCanvas = point.every((pixels, axis) => pixels >= 0 && pixels <= contentSize[axis]);
  return {
    x: isOnCanvas ? point[0] : 0,
    y: isOnCanvas ? point[1] : 0,
    camera: { view, projection, depth, layers, viewport: isOnCanvas ? shown : NOWHERE } as Camera,
  };
}

/** A locked mouse reports where the lock began, while the player aims with the middle of the view. A finger is never locked. */
function isLocked(event: Fields, canvas: Fields): boolean {
  const isFinger = event.pointerType === 'touch' || event.identifier !== undefined;
  return !isFinger && Boolean((canvas.ownerDocument as Document | undefined)?.pointerLockElement);
}

function middleOf(viewport: unknown): Pair {
  const { x = 0, y = 0, width, height } = object(viewport, 'camera.viewport');
  const along = (start: unknown, size: unknown, names: string[]) =>
    finite(start, `camera.viewport.${names[0]}`) + finite(size, `camera.viewport.${names[1]}`) / 2;
  return [along(x, width, ['x', 'width']), along(y, height, ['y', 'height'])];
}

/** Takes a point from the top left of the client rectangle, which includes CSS transforms, as the layout does not. */
function inContentBox(point: Pair, shownSize: Pair, layout: Layout, event: Fields, canvas?: Element): Pair {
  const { borderSize, inset, padding } = layout;
  // A stand-in for a canvas has no transforms, and nor has the DOM of a test runner.
  const matrix = canvas?.ownerDocument.defaultView?.DOMMatrix ? transformOf(canvas) : null;
  if (matrix === undefined) {
    if (event.target !== canvas || event.offsetX === undefined) throw unknownTransform();
    return [finite(event.offsetX, 'event.offsetX') - padding[0], finite(event.offsetY, 'event.offsetY') - padding[1]];
  }
  if (matrix === null || (matrix.a > 0 && matrix.d > 0 && matrix.b === 0 && matrix.c === 0)) {
    return perAxis((axis) => point[axis] * (borderSize[axis] / shownSize[axis]) - inset[axis]);
  }
  const fromMiddle = untransformed(
    perAxis((axis) => point[axis] - shownSize[axis] / 2),
    matrix,
    borderSize,
    shownSize,
  );
  return perAxis((axis) => fromMiddle[axis] + borderSize[axis] / 2 - inset[axis]);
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
