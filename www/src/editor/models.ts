// Adds model files to the editor, and tells how that goes.

import { loadInView } from '../model-file/progress.ts';
import { Problem, quote } from '../scene-file/problem.ts';
import { counted } from '../ui/format.ts';
import { notify } from '../ui/notice.ts';
import type { Editor } from './editor.ts';

interface Outcome {
  isAdded: boolean;
  text: string;
}

export class Models {
  /** Files that come while others are being read wait their turn, and all are reported together. */
  readonly #waiting: { file: File; companions: File[] }[] = [];

  constructor(
    readonly editor: Editor,
    readonly signal: AbortSignal,
  ) {}

  /** `companions` are all the files that came with them. */
  async add(files: File[], companions: File[]): Promise<void> {
    const isBusy = this.#waiting.length > 0;
    this.#waiting.push(...files.map((file) => ({ file, companions })));
    if (isBusy) return;
    const cancelling = new AbortController();
    const outcomes: Outcome[] = [];
    try {
      for (const { file, companions } of this.#waiting) outcomes.push(await this.#addOne(file, companions, cancelling));
    } finally {
      this.#waiting.length = 0;
    }
    if (this.signal.aborted) return;
    notify(outcomes.every(({ isAdded }) => isAdded) ? 'news' : 'problem', outcomes.map(({ text }) => text).join(' '));
  }

  async #addOne(file: File, companions: File[], cancelling: AbortController): Promise<Outcome> {
    const name = quote(file.name);
    const signal = AbortSignal.any([this.signal, cancelling.signal]);
    try {
      const mesh = await loadInView(file, companions, signal, () => cancelling.abort());
      this.editor.addModel(file.name, mesh);
      return { isAdded: true, text: `Added ${name}: ${counted(mesh.indices.length / 3, 'triangle')}.` };
    } catch (error) {
      if (signal.aborted) return { isAdded: false, text: `Cancelled ${name}.` };
      if (!(error instanceof Problem)) throw error;
      return { isAdded: false, text: `Cannot add ${name}: ${error.message}.` };
    }
  }
}
