// Finds where a page shows a canvas's picture, from the canvas's computed style.

/** A horizontal and a vertical length, in CSS pixels. */
export type Pair = [x: number, y: number];

/** The boxes of a canvas before any CSS transform. */
export interface Layout {
  borderSize: Pair;
  /** From the top left of the border box to the top left of the content box. */
  inset: Pair;
  /** The same from the padding box. */
  padding: Pair;
  contentSize: Pair;
  /** Where `object-fit` and `object-position` put the drawing buffer, from the top left of the content box. */
  pictureCorner: Pair;
  pictureSize: Pair;
}

export function perAxis(value: (axis: 0 | 1) => number): Pair {
  return [value(0), value(1)];
}

/** `shownSize` is the size of the client rectangle, which is all there is to go by for a canvas that has no style. */
export function layoutOf(style: CSSStyleDeclaration | undefined, bufferSize: Pair, shownSize: Pair): Layout {
  const plain: Layout = {
    borderSize: shownSize,
    inset: [0, 0],
    padding: [0, 0],
    contentSize: shownSize,
    pictureCorner: [0, 0],
    pictureSize: shownSize,
  };
  if (!style) return plain;
  const pixels = (property: string) => Number.parseFloat(style.getPropertyValue(property));
  const edge = (side: string) => pixels(`border-${side}-width`) + pixels(`padding-${side}`);
  const inset: Pair = [edge('left'), edge('top')];
  const edges: Pair = [inset[0] + edge('right'), inset[1] + edge('bottom')];
  const size: Pair = [pixels('width'), pixels('height')];
  const includesEdges = style.getPropertyValue('box-sizing') === 'border-box';
  const contentSize = perAxis((axis) => size[axis] - (includesEdges ? edges[axis] : 0));
  // An element that is not laid out as a box has a size of `auto`.
  if (!contentSize.every(Number.isFinite)) return plain;

  const pictureSize = fitted(style.getPropertyValue('object-fit'), bufferSize, contentSize);
  const freeSpace = perAxis((axis) => contentSize[axis] - pictureSize[axis]);
  const pictureCorner = positioned(style.getPropertyValue('object-position'), freeSpace);
  const borderSize = perAxis((axis) => contentSize[axis] + edges[axis]);
  return {
    borderSize,
    inset,
    padding: [pixels('padding-left'), pixels('padding-top')],
    contentSize,
    pictureCorner,
    pictureSize,
  };
}

function fitted(objectFit: string, bufferSize: Pair, contentSize: Pair): Pair {
  const ratios = perAxis((axis) => contentSize[axis] / bufferSize[axis]);
  const scales: Record<string, number | undefined> = {
    contain: Math.min(...ratios),
    cover: Math.max(...ratios),
    'scale-down': Math.min(...ratios, 1),
    none: 1,
  };
  const scale = scales[objectFit];
  if (scale === undefined || !ratios.every(Number.isFinite)) return contentSize;
  return perAxis((axis) => bufferSize[axis] * scale);
}

/** A computed `object-position` is two offsets. Each is a percentage, a length, or `calc(a% ± bpx)`. */
function positioned(objectPosition: string, freeSpace: Pair): Pair {
  const offsets = objectPosition.match(/calc\([^)]*\)|\S+/g) ?? [];
  return perAxis((axis) => {
    let pixels = 0;
    for (const [, sign, amount, unit] of (offsets[axis] ?? '').matchAll(/(- )?(-?[\d.]+(?:e[-+]?\d+)?)(%|px)/g)) {
      pixels += (sign ? -1 : 1) * Number(amount) * (unit === '%' ? freeSpace[axis] / 100 : 1);
    }
    return pixels;
  });
}
