// Turns the visitor's files into the crowd's model, and tells how that goes.

import type { SkinData } from '../colliders/skin-data.ts';
import { isModelFile } from '../model-file/formats.ts';
import { loadInView } from '../model-file/progress.ts';
import { Problem, quote } from '../scene-file/problem.ts';
import { count, counted } from '../ui/format.ts';
import { notify } from '../ui/notice.ts';
import { fitted } from './fitting.ts';

const CLIP_WORDS = ['walk', 'run'];

export class CrowdFiles {
  #reading: AbortController | undefined;

  /** `use` returns the size of the crowd if the model is too heavy for the size that was asked for. */
  constructor(
    readonly use: (skin: SkinData) => number | undefined,
    signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.#reading?.abort());
  }

  /** Uses the first model among them, in place of one that is still being read. The rest may be what it needs. */
  async take(files: File[]): Promise<void> {
    const [file = files.at(0), ...otherModels] = files.filter(isModelFile);
    if (!file) return;
    const name = quote(file.name);
    this.#reading?.abort();
    const reading = new AbortController();
    this.#reading = reading;
    const cancel = () => {
      reading.abort();
      notify('news', `Cancelled ${name}.`);
    };
    const ignored = otherModels.map((other) => ` Ignored ${quote(other.name)}: a crowd has one model.`).join('');
    try {
      if (!isModelFile(file)) throw new Problem('it is not an animated model (.glb or .gltf)');
      const model = await loadInView(file, files, reading.signal, cancel, { animated: true, clipWords: CLIP_WORDS });
      if (model.type !== 'skin') throw new Problem(model.whyStill ?? 'it has no animation');
      const most = this.use(fitted(model));
      const size = `${counted(model.boneNames.length, 'bone')} and ${counted(model.indices.length / 3, 'triangle')}`;
      const limit = most ? ` A model this heavy is limited to a crowd of ${count(most)}.` : '';
      notify('news', `The crowd is ${name}: ${size} each.${limit}${ignored}`);
    } catch (error) {
      if (reading.signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      notify('problem', `Cannot make a crowd of ${name}: ${error.message}.${ignored}`);
    }
  }
}
