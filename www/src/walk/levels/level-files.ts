// Turns the visitor's files into a level, and tells how that goes.

import { isModelFile } from '../../model-file/formats.ts';
import { loadInView } from '../../model-file/progress.ts';
import { Problem, quote } from '../../scene-file/problem.ts';
import { counted } from '../../ui/format.ts';
import { notify } from '../../ui/notice.ts';
import { type ModelLevel, modelLevel } from './model-level.ts';

export class LevelFiles {
  #reading: AbortController | undefined;

  constructor(
    readonly play: (level: ModelLevel) => void,
    readonly signal: AbortSignal,
  ) {}

  /** Plays the first model among them, in place of one that is still being read. The rest may be what it needs. */
  async take(files: File[]): Promise<void> {
    const file = files.find(isModelFile) ?? files.at(0);
    if (!file) return;
    const name = quote(file.name);
    this.#reading?.abort();
    const reading = new AbortController();
    this.#reading = reading;
    const signal = AbortSignal.any([this.signal, reading.signal]);
    const cancel = () => {
      reading.abort();
      notify('news', `Cancelled ${name}.`);
    };
    try {
      if (!isModelFile(file)) throw new Problem('it is not a model (.glb, .gltf or .obj)');
      const mesh = await loadInView(file, files, signal, cancel);
      this.play(modelLevel(mesh));
      notify('news', `Walking in ${name}: ${counted(mesh.indices.length / 3, 'triangle')}.`);
    } catch (error) {
      if (!signal.aborted) report(`Cannot walk in ${name}`, error);
    }
  }

  /** Starts a model's level again, with the character this many times as large. */
  resize({ mesh, scale }: ModelLevel, factor: number): void {
    try {
      this.play(modelLevel(mesh, scale / factor));
    } catch (error) {
      report('Cannot walk in the model at that size', error);
    }
  }
}

function report(failure: string, error: unknown): void {
  if (!(error instanceof Problem)) throw error;
  notify('problem', `${failure}: ${error.message}.`);
}
