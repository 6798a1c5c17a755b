// A screenshot of the playground, read by its colours.

import assert from 'node:assert/strict';

/** Tells the palette's colours apart under any light. The gizmo's are unlit. */
const COLOURS = {
  touching: ([red, green, blue]) => red > 90 && red > 1.15 * green && green > 1.6 * blue,
  idle: ([red, green, blue]) => blue > 90 && blue > 1.2 * green && green > 1.15 * red && green < 1.8 * red,
  near: ([red, green, blue]) => blue > 110 && blue > 1.1 * red && red > 1.2 * green,
  selected: ([red, green, blue]) => green > 110 && green > 1.15 * blue && blue > 1.6 * red,
  white: (pixel) => Math.min(...pixel) > 225,
  static: ([red, green, blue]) => red > 55 && red <= 225 && blue > green && green > red && blue < 1.5 * red,
  x: ([red, green, blue]) => red > 245 && green < 100 && blue > 100 && blue < 130,
  y: ([red, green, blue]) => green > 215 && red > 125 && red < 155 && blue < 90,
  z: ([red, green, blue]) => blue > 245 && red < 75 && green < 150,
};

export class Picture {
  constructor(png, view) {
    this.png = png;
    this.view = view;
  }

  pixel([x, y]) {
    const start = 4 * (Math.floor(y) * this.png.width + Math.floor(x));
    return [...this.png.data.subarray(start, start + 3)];
  }

  colourAt(point) {
    return Object.keys(COLOURS).find((name) => COLOURS[name](this.pixel(point)));
  }

  /** A jump in brightness is the edge between two shapes, where the drawn facets and the exact surface differ. */
  isSmoothAt([x, y]) {
    const around = Array.from({ length: 25 }, (_, i) => this.pixel([x - 2 + (i % 5), y - 2 + Math.floor(i / 5)]));
    return around.every(([, green]) => Math.abs(green - around[12][1]) < 12);
  }

  /** The points of the uncovered area that have a colour, with a margin of it all round. Top to bottom. */
  find(colour, margin = 0) {
    const { x: left, y: top, width, height } = this.view;
    const has = (x, y) => COLOURS[colour](this.pixel([x, y]));
    const points = [];
    for (let y = Math.ceil(top) + margin; y < top + height - margin; y++) {
      for (let x = Math.ceil(left) + margin; x < left + width - margin; x++) {
        const isFound =
          has(x, y) && has(x - margin, y) && has(x + margin, y) && has(x, y - margin) && has(x, y + margin);
        if (isFound) points.push([x, y]);
      }
    }
    return points;
  }

  /** The gizmo's handle for x on the right, or for y at the top. */
  handle(axis) {
    const points = this.find(axis, 2);
    assert.ok(points.length > 0, `no ${axis} handle is drawn`);
    return axis === 'y' ? points[0] : points.reduce((best, point) => (point[0] > best[0] ? point : best));
  }
}
