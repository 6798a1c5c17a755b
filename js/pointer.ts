import { measureCanvas } from '#core';
import { number, numberOrNaN, object, or } from './check.js';
import { invalid, wrongType } from './errors.js';
import { begin } from './message.js';
import { reply } from './staging.js';
import type { Camera } from './types.js';

/** A viewport that holds no point. Picking in it misses, and still checks the other arguments. */
const NOWHERE = { width: 0, height: 0 };

/** A pointer event as a screen point and a whole camera, whose matrices the pick will check. */
export function locatePointer(
  event: unknown,
  canvas: unknown,
  camera: unknown,
): { x: number; y: number; camera: Camera } {
  const { clientX, clientY } = object(event, 'event');
  const { view, projection, depth, viewport } = object(camera, 'camera');
  // The canvas is read here, because an exception from the caller's code must not pass through the module.
  const element = object(canvas, 'canvas');
  const measure = element.getBoundingClientRect;
  if (typeof measure !== 'function') throw wrongType('canvas', 'an element', canvas);
  const { left, top, x, y, width, height } = object(measure.call(canvas), "the canvas's rectangle");
  const page = (element.ownerDocument as Document | undefined)?.defaultView as Window;
  begin()
    .put(finite(clientX, 'event.clientX'))
    .put(finite(clientY, 'event.clientY'))
    .put(finite(or(left, x), "the canvas's left"))
    .put(finite(or(top, y), "the canvas's top"))
    .put(finite(width, "the canvas's width"))
    .put(finite(height, "the canvas's height"))
    .put(numberOrNaN(element.width))
    .put(numberOrNaN(element.height))
    .send();
  if (!measureCanvas(page, canvas as Element))
    return { x: 0, y: 0, camera: { view, projection, depth, viewport: NOWHERE } as Camera };
  const found = reply();
  const picture = { x: found[2], y: found[3], width: found[4], height: found[5] };
  return { x: found[0], y: found[1], camera: { view, projection, depth, viewport: or(viewport, picture) } as Camera };
}

function finite(value: unknown, name: string): number {
  const checked = number(value, name);
  if (Math.abs(checked) <= 1e9) return checked;
  throw invalid(`${name} must be finite, and between -1e9 and 1e9`);
}
