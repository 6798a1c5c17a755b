// Turns the visitor's files into a level, and tells how that goes.

import { isModelFile } from '../../model-file/formats.ts';
import { loadInView } from '../../model-file/progress.ts';
import { remarksOn } from '../../model-file/remarks.ts';
import { Problem, quote } from '../../scene-file/problem.ts';
import { counted } from '../../ui/format.ts';
import { notify } from '../../ui/notice.ts';
import { feetUnder } from '../game/character.ts';
import type { Playable } from '../game/playable.ts';
import { type ModelLevel, modelLevel, startingAt } from './model-level.ts';
import { longestSide } from './site.ts';

const FIGURE = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export class LevelFiles {
  #reading: AbortController | undefined;

  constructor(
    readonly play: (level: ModelLevel) => void,
    readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.#reading?.abort());
  }

  /** Plays the first model among them, in place of one that is still being read. The rest may be what it needs. */
  async take(files: File[]): Promise<void> {
    const [file = files.at(0), ...others] = files.filter(isModelFile);
    const ignored = others.map((other) => `Ignored ${quote(other.name)}: a level is one model.`);
    if (!file || this.signal.aborted) return;
    const name = quote(file.name);
    this.#reading?.abort();
    const reading = new AbortController();
    this.#reading = reading;
    const { signal } = reading;
    const cancel = () => {
      reading.abort();
      notify('news', `Cancelled ${name}.`);
    };
    try {
      if (!isModelFile(file)) throw new Problem('it is not a model (.glb, .gltf or .obj)');
      const mesh = await loadInView(file, files, signal, cancel);
      const level = modelLevel(mesh);
      this.play(level);
      const news = `Walking in ${name}: ${counted(mesh.indices.length / 3, 'triangle')}.`;
      notify('news', [news, ...(level.scale === 1 ? [] : [sizeOf(level)]), ...remarksOn(mesh), ...ignored].join(' '));
    } catch (error) {
      if (!signal.aborted) notify('problem', [wordsFor(`Cannot walk in ${name}`, error), ...ignored].join(' '));
    }
  }

  /** Starts a model's level again, with the character this many times as large. */
  resize({ mesh, scale }: ModelLevel, factor: number): void {
    try {
      const level = modelLevel(mesh, scale / factor);
      this.play(level);
      notify('news', sizeOf(level));
    } catch (error) {
      report('Cannot walk in the model at that size', error);
    }
  }

  /** Starts a model's level again, from where the character stands. */
  startHere(level: ModelLevel, { character, gaze }: Playable): void {
    try {
      if (!character.ground) throw new Problem('the character is in the air');
      this.play(startingAt(level, feetUnder(character.position), gaze.yaw));
      notify('news', 'The level now starts here.');
    } catch (error) {
      report('Cannot start here', error);
    }
  }

  /** Starts a model's level again on its next floor, which may have no way in from this one. */
  nextFloor(level: ModelLevel): void {
    const { starts } = level;
    const floor = (level.floor + 1) % starts.length;
    try {
      this.play({ ...startingAt(level, starts[floor]), floor });
      notify('news', `Floor ${floor + 1} of ${starts.length}.`);
    } catch (error) {
      report('Cannot start on the next floor', error);
    }
  }
}

function sizeOf({ scale, site }: ModelLevel): string {
  const span = longestSide(site.subject) * scale;
  const subject = site.hasGroundPlane ? 'what stands on its ground plane' : 'its longest side';
  return `The model is scaled by ${FIGURE.format(scale)}, so that ${subject} measures ${FIGURE.format(span)} m.`;
}

function report(failure: string, error: unknown): void {
  notify('refusal', wordsFor(failure, error));
}

function wordsFor(failure: string, error: unknown): string {
  if (!(error instanceof Problem)) throw error;
  return `${failure}: ${error.message}.`;
}
