// Reads one model, away from the page's thread.

import { Problem } from '../scene-file/problem.ts';
import type { Model, ModelOptions } from './model.ts';
import { readModel, type Step } from './read.ts';

export type Order = { file: File; companions: File[] } & ModelOptions;
export type Report = { step: Step } | { model: Model } | { problem: string };

function report(message: Report, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

/** The readers name every fault that they know of, so what is left is most often a lack of memory. */
function unforeseen(error: unknown): string {
  console.warn(error);
  return error instanceof RangeError
    ? 'it needs more memory than the browser gives'
    : 'it is damaged. Try exporting it again';
}

addEventListener('message', async ({ data: { file, companions, ...options } }: MessageEvent<Order>) => {
  try {
    const model = await readModel(file, companions, { ...options, onStep: (step) => report({ step }) });
    const buffers = Object.values(model).flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer] : []));
    report({ model }, buffers);
  } catch (error) {
    report({ problem: error instanceof Problem ? error.message : unforeseen(error) });
  }
});
