// The frames as a bar chart. It has no background, and its colours can be read on white pages and on dark ones.

import { figure, whole } from './report.mjs';

/** @import { Row } from './run.mjs' */

export const CHART_SIZE = 10_000;

const INK = '#768390';
const COLOURS = ['#e8820c', '#3b8eea', '#2aa889', '#8b949e', '#a371f7'];
const [WIDTH, TOP, LEFT, LONGEST_BAR, BAR_PITCH, GAP, LEGEND_PITCH] = [720, 62, 84, 580, 13, 12, 104];

/** @type {(x: number, y: number, words: string, attributes?: string) => string} */
const text = (x, y, words, attributes = '') => `<text x="${x.toFixed(1)}" y="${y}"${attributes}>${words}</text>`;

/** @type {(x: number, y: number, width: number, contender: number) => string} */
const bar = (x, y, width, contender) =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="10" rx="1.5" fill="${COLOURS[contender]}"/>`;

/** @param {string[]} contenders */
function legend(contenders) {
  return contenders.flatMap((name, i) => {
    const x = LEFT + i * LEGEND_PITCH;
    return [bar(x, 34, 10, i), text(x + 15, 43, name)];
  });
}

/**
 * @param {Row} row
 * @param {number} top
 * @param {number} pixelsPerMillisecond
 */
function group({ name, timings }, top, pixelsPerMillisecond) {
  const bars = Object.values(timings).flatMap(({ time }, i) => {
    const [y, width] = [top + i * BAR_PITCH, time * pixelsPerMillisecond];
    const weight = i === 0 ? ' font-weight="700"' : '';
    return [bar(LEFT, y, width, i), text(LEFT + width + 5, y + 9, figure(time), ` font-size="11"${weight}`)];
  });
  const middle = top + (Object.keys(timings).length * BAR_PITCH) / 2;
  return [text(LEFT - 10, middle + 3, name, ' text-anchor="end"'), ...bars];
}

/** @param {Row[]} frames */
export function drawChart(frames) {
  const rows = frames.filter(({ size }) => size === CHART_SIZE);
  const contenders = Object.keys(rows[0].timings);
  const slowest = Math.max(...rows.flatMap(({ timings }) => Object.values(timings).map(({ time }) => time)));
  const pitch = contenders.length * BAR_PITCH + GAP;
  const title = `Milliseconds for a frame of ${whole(CHART_SIZE)} colliders. Shorter is faster.`;
  const size = `width="${WIDTH}" viewBox="0 0 ${WIDTH} ${TOP + rows.length * pitch}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img" font-family="system-ui, sans-serif" font-size="13" fill="${INK}">`,
    `<title>${title}</title>`,
    text(LEFT, 18, title, ' font-size="15" font-weight="600"'),
    ...legend(contenders),
    ...rows.flatMap((row, i) => group(row, TOP + i * pitch, LONGEST_BAR / slowest)),
    '</svg>\n',
  ].join('\n');
}
