import { parseScene, type SceneData, writeScene } from './format.ts';
import { checkSize } from './limits.ts';
import { Problem } from './problem.ts';

export async function readSceneFile(file: File): Promise<SceneData> {
  checkSize(file.size);
  const text = await readText(file);
  if (/[\ufffd\0]/.test(text)) throw new Problem('it is not UTF-8 text. Save it as JSON in UTF-8');
  return parseScene(text);
}

export function downloadScene(scene: SceneData, name: string): void {
  const href = URL.createObjectURL(new Blob([writeScene(scene)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: `${name}.json` }).click();
  // Safari reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Unlike `file.text()`, a FileReader follows the byte-order mark of UTF-16 too. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Problem('it is not a file that can be read'));
    reader.readAsText(file);
  });
}
