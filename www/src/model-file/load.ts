// The way for a scene to get a model's triangles, while the page goes on drawing.

import { Problem } from '../scene-file/problem.ts';
import { cancelled } from './cancelling.ts';
import type { Model, ModelFor, ModelOptions } from './model.ts';
import type { Step } from './read.ts';
import type { Order, Report } from './worker.ts';

/** The loaders do not say how far they are, so each step stands for a rough share of the time. */
const PROGRESS: Record<Step, Progress> = {
  reading: { doing: 'Reading', share: 0.1 },
  parsing: { doing: 'Finding the triangles of', share: 0.3 },
  joining: { doing: 'Joining the vertices of', share: 0.7 },
};

export interface Progress {
  /** Words to go before the file's name. */
  doing: string;
  share: number;
}

export interface LoadOptions<Animated extends boolean = false> extends ModelOptions<Animated> {
  /** The files that came with it, such as a glTF's `.bin`. */
  companions: File[];
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Rejects with a `Problem` for a file that cannot be used, or with an `AbortError`. */
export async function loadModel<Animated extends boolean = false>(
  file: File,
  { companions, signal, onProgress, ...options }: LoadOptions<Animated>,
): Promise<ModelFor<Animated>> {
  if (signal.aborted) throw cancelled();
  onProgress({ ...PROGRESS.reading, share: 0 });
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const result = new Promise<Model>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(cancelled()));
    worker.onerror = () => reject(new Problem('the reader of models did not run. Reload the page, and try again'));
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if ('step' in data) onProgress(PROGRESS[data.step]);
      else if ('model' in data) resolve(data.model);
      else reject(new Problem(data.problem));
    };
  });
  worker.postMessage({ file, companions, ...options } satisfies Order);
  return result.finally(() => worker.terminate()) as Promise<ModelFor<Animated>>;
}
