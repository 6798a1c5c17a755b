import UPlot from 'uplot';
import { themeValue } from '../stage/palette.ts';
import { decimal } from '../ui/format.ts';
import type { Reading } from '../ui/parts.ts';

const WINDOW_SECONDS = 6;
const HEIGHT = 120;

interface Sample {
  seconds: number;
  /** Null in a frame that had no tick. */
  step: number | null;
  draw: number;
}

/** The last few seconds' step and draw times, as a graph and as means. */
export class Timings {
  readonly #plot: UPlot;
  #samples: Sample[] = [];

  constructor(container: HTMLElement, signal: AbortSignal) {
    this.#plot = new UPlot(plotOptions(), [[], [], []], container);
    Object.assign(container, { role: 'img', ariaLabel: 'Graph of step time and draw time' });
    const layout = new ResizeObserver(() => this.#plot.setSize({ width: container.clientWidth, height: HEIGHT }));
    layout.observe(container);
    signal.addEventListener('abort', () => {
      layout.disconnect();
      this.#plot.destroy();
    });
  }

  /** The graph's clock runs only as `seconds` says, so it stands still during a pause. */
  record(seconds: number, step: number | undefined, draw: number): void {
    const now = (this.#samples.at(-1)?.seconds ?? 0) + seconds;
    this.#samples.push({ seconds: now, step: step ?? null, draw });
    while (this.#samples[0].seconds < now - WINDOW_SECONDS) this.#samples.shift();
  }

  clear(): void {
    this.#samples = [];
  }

  plot(): void {
    const samples = this.#samples;
    this.#plot.setData([
      samples.map(({ seconds }) => seconds),
      samples.map(({ draw }) => draw),
      samples.map(({ step }) => step),
    ]);
  }

  readings(): Reading[] {
    return [
      ['Step', mean(this.#samples.flatMap(({ step }) => step ?? [])), 'touching'],
      ['Draw', mean(this.#samples.map(({ draw }) => draw)), 'idle'],
    ];
  }
}

/** Browsers round their clocks to 0.1 ms or more. A mean sees finer than that, where a median would not. */
function mean(times: number[]): string {
  return times.length === 0 ? '–' : `${decimal(times.reduce((sum, time) => sum + time) / times.length)} ms`;
}

function plotOptions(): UPlot.Options {
  const line = (colour: string) => ({
    stroke: themeValue(colour),
    width: 1.5,
    spanGaps: true,
    points: { show: false },
  });
  return {
    width: 0,
    height: HEIGHT,
    padding: [8, 0, 8, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, __, latest) => [(latest ?? 0) - WINDOW_SECONDS, latest ?? 0] },
      y: { range: (_, __, longest) => [0, Math.max(1.1 * (longest ?? 0), 1)] },
    },
    axes: [
      { show: false },
      {
        size: 50,
        space: 24,
        font: `11px ${themeValue('font')}`,
        stroke: themeValue('muted'),
        grid: { stroke: themeValue('control'), width: 1 },
        ticks: { show: false },
        values: (_, times) => times.map((time) => `${time} ms`),
      },
    ],
    series: [{}, line('idle'), line('touching')],
  };
}
