// Takes in the files that are dropped or chosen, and reports on every one.

import { cancelled } from '../model-file/cancelling.ts';
import { extensionOf, isModelFile } from '../model-file/formats.ts';
import { loadInView } from '../model-file/progress.ts';
import { remarksOn } from '../model-file/remarks.ts';
import { readSceneFile } from '../scene-file/file.ts';
import { Problem, quote } from '../scene-file/problem.ts';
import { KeptScene } from '../storage/kept-scene.ts';
import { counted } from '../ui/format.ts';
import { LONGEST_NAME } from '../ui/names.ts';
import type { Library } from './library.ts';

const MOST_NAMED = 5;
const KINDS = 'a scene (.json) nor a model (.glb, .gltf or .obj)';

interface Outcome {
  isProblem: boolean;
  text: string;
}

type Job = (cancelling: AbortController) => Promise<Outcome>;

export class Intake {
  /** Files that come while others are being read wait their turn, and all are reported together. */
  readonly #waiting: Job[] = [];

  constructor(readonly library: Library) {}

  async take(files: File[]): Promise<void> {
    const { editor, ready, signal } = this.library;
    const isBusy = this.#waiting.length > 0;
    this.#waiting.push(...this.#jobsFor(files));
    if (isBusy || files.length === 0) return;
    const cancelling = new AbortController();
    signal.addEventListener('abort', () => cancelling.abort(), { signal: cancelling.signal });
    const outcomes: Outcome[] = [];
    try {
      await ready;
      for (const job of this.#waiting) outcomes.push(await job(cancelling));
    } finally {
      this.#waiting.length = 0;
      cancelling.abort();
    }
    const kind = outcomes.some(({ isProblem }) => isProblem) ? 'problem' : 'news';
    // Leaving the editor cancels any file that is being read, so the notice is shown even then.
    editor.report(kind, outcomes.map(({ text }) => text).join(' '));
  }

  /** Scenes come first, so that the models are added to the one that stays open. */
  #jobsFor(files: File[]): Job[] {
    const models = files.filter(isModelFile);
    const isAlone = files.length === 1 && models.length === 0;
    const scenes = files.filter((file) => isAlone || extensionOf(file) === '.json');
    const hasGltf = models.some((file) => extensionOf(file) !== '.obj');
    const isUsed = (file: File) => [...models, ...scenes].includes(file) || (hasGltf && extensionOf(file) === '.bin');
    const ignored = files.filter((file) => !isUsed(file));
    return [
      ...scenes.map((file) => attempt(file, 'open', ({ signal }) => this.#openScene(file, signal))),
      ...models.map((file) => attempt(file, 'add', (cancelling) => this.#addModel(file, files, cancelling))),
      ...(ignored.length > 0 ? [async () => outcomeOfIgnored(ignored, ignored.length === files.length)] : []),
    ];
  }

  async #openScene(file: File, signal: AbortSignal): Promise<string> {
    const scene = await readSceneFile(file).catch((error) => {
      throw extensionOf(file) === '.json' ? error : new Problem(`it is neither ${KINDS}`);
    });
    if (signal.aborted) throw cancelled();
    const kept = new KeptScene(file.name.replace(/(?!^)\.json$/i, '').slice(0, LONGEST_NAME), scene);
    this.library.show(kept);
    await kept.store();
    return `Opened ${quote(file.name)}.${kept.status === 'failed' ? ' This browser cannot store it.' : ''}`;
  }

  async #addModel(file: File, companions: File[], cancelling: AbortController): Promise<string> {
    const model = await loadInView(file, companions, cancelling.signal, () => cancelling.abort(), { animated: true });
    const { origin, collapsed, whyStill, ...geometry } = model;
    this.library.editor.addModel(file.name, geometry);
    return [`Added ${quote(file.name)}: ${counted(model.indices.length / 3, 'triangle')}.`, ...remarksOn(model)].join(
      ' ',
    );
  }
}

function attempt(file: File, verb: string, run: (cancelling: AbortController) => Promise<string>): Job {
  return async (cancelling) => {
    try {
      return { isProblem: false, text: await run(cancelling) };
    } catch (error) {
      if (cancelling.signal.aborted) return { isProblem: false, text: `Cancelled ${quote(file.name)}.` };
      if (!(error instanceof Problem)) throw error;
      return { isProblem: true, text: `Cannot ${verb} ${quote(file.name)}: ${error.message}.` };
    }
  };
}

/** A model's textures often come with it, which is no problem. */
function outcomeOfIgnored(files: File[], isProblem: boolean): Outcome {
  const names = files.slice(0, MOST_NAMED).map(({ name }) => quote(name));
  const more = files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : '';
  return { isProblem, text: `Ignored ${names.join(', ')}${more}: neither ${KINDS}.` };
}
