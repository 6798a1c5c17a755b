// Finds how CSS has turned, mirrored or skewed a canvas, from its own style and that of its ancestors.

import type { Pair } from './canvas-layout.js';
import { SweepcastError } from './errors.js';

const AXES: Record<string, string | undefined> = { x: '1, 0, 0', y: '0, 1, 0', z: '0, 0, 1' };

/**
 * The transform from the canvas to the client, without its translation. Undefined if a perspective or a motion path is
 * among its causes, since a computed style does not say enough about those.
 */
export function transformOf(canvas: Element): DOMMatrix | undefined {
  const view = canvas.ownerDocument.defaultView as typeof window;
  let matrix = new view.DOMMatrix();
  for (let element: Element | null = canvas; element; element = parentOf(element)) {
    if (element instanceof view.SVGGraphicsElement) {
      // The browser's answer covers all that is further out.
      const { a, b, c, d } = element.getScreenCTM() ?? new view.DOMMatrix();
      return new view.DOMMatrix([a, b, c, d, 0, 0]).multiply(flattened(matrix));
    }
    const style = view.getComputedStyle(element);
    if (style.display === 'contents' || (style.display === 'inline' && element !== canvas)) continue;
    if (element !== canvas && isSet(style.perspective) && (matrix.m13 !== 0 || matrix.m23 !== 0)) return undefined;
    if (isSet(style.offsetPath)) return undefined;
    const own = new view.DOMMatrix(functionsOf(style));
    matrix = own.multiply(style.transformStyle === 'preserve-3d' ? matrix : flattened(matrix));
    if (matrix.m14 !== 0 || matrix.m24 !== 0) return undefined;
  }
  return matrix;
}

/**
 * Undoes a transform for a point that is measured from the middle of the client rectangle, which is the middle of the
 * canvas too. The rectangle gives the scale, since CSS's `zoom` and a depth under a perspective are not in the matrix.
 */
export function untransformed([x, y]: Pair, { a, b, c, d }: DOMMatrix, size: Pair, shownSize: Pair): Pair {
  const { abs } = Math;
  const xScale = shownSize[0] / (abs(a) * size[0] + abs(c) * size[1]);
  const yScale = shownSize[1] / (abs(b) * size[0] + abs(d) * size[1]);
  const [u, v, determinant] = [x / xScale, y / yScale, a * d - b * c];
  return [(d * u - c * v) / determinant, (a * v - b * u) / determinant];
}

export function unknownTransform(): SweepcastError {
  return new SweepcastError(
    'unsupported',
    'CSS shows the canvas in perspective or along an offset-path, so only an event whose target is the canvas says where on it the pointer is',
  );
}

/** The element that lays this one out. A dialog, a popover or a full-screen element escapes its ancestors' transforms. */
function parentOf(element: Element): Element | null {
  // `:is` forgives a selector that the browser does not know.
  if (element.matches(':is(:modal, :popover-open, :fullscreen)')) return null;
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

/** The properties `rotate`, `scale` and `transform` as one list of functions, in the order in which CSS applies them. */
function functionsOf({ rotate, scale, transform }: CSSStyleDeclaration): string {
  const functions = [];
  if (isSet(rotate)) {
    const words = rotate.split(' ');
    const angle = words.pop();
    functions.push(`rotate3d(${AXES[words[0] ?? 'z'] ?? words.join()}, ${angle})`);
  }
  if (isSet(scale)) {
    const [x, y = x, z = 1] = scale.split(' ');
    functions.push(`scale3d(${x}, ${y}, ${z})`);
  }
  if (isSet(transform)) functions.push(transform);
  return functions.join(' ');
}

function flattened(matrix: DOMMatrix): DOMMatrix {
  return Object.assign(matrix, { m13: 0, m23: 0, m31: 0, m32: 0, m33: 1, m34: 0, m43: 0 });
}

function isSet(value: string | undefined): boolean {
  return Boolean(value) && value !== 'none';
}
