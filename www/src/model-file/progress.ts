import { quote } from '../scene-file/problem.ts';
import { showProgress } from '../ui/notice.ts';
import { cancelled } from './cancelling.ts';
import { loadModel, type Progress } from './load.ts';
import type { ModelFor, ModelOptions } from './model.ts';

/** `loadModel` with a progress bar, which stays for the caller's building until a notice replaces it. */
export async function loadInView<Animated extends boolean = false>(
  file: File,
  companions: File[],
  signal: AbortSignal,
  cancel: () => void,
  options: ModelOptions<Animated> = {},
): Promise<ModelFor<Animated>> {
  const onProgress = ({ doing, share }: Progress) => showProgress(`${doing} ${quote(file.name)}…`, share, cancel);
  const model = await loadModel(file, { companions, signal, onProgress, ...options });
  onProgress({ doing: 'Building', share: 0.85 });
  await painted();
  if (signal.aborted) throw cancelled();
  return model;
}

/** Building holds the page up, so the words that say so must be on screen first. */
function painted(): Promise<void> {
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}
