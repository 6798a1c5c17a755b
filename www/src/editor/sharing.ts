import { html, nothing } from 'lit-html';
import { Copy } from 'lucide';
import type { SceneData } from '../scene-file/format.ts';
import { packScene } from '../scene-file/link.ts';
import { Problem } from '../scene-file/problem.ts';
import { closeDialog, showDialog } from '../ui/dialog.ts';
import { element } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { notify } from '../ui/notice.ts';
import { button, note } from '../ui/parts.ts';
import type { Editor } from './editor.ts';

export const EDITOR_ADDRESS = '#/editor';

const LONG_LINK = 8000;

export async function share(scene: SceneData, editor: Editor): Promise<void> {
  try {
    showLink(new URL(`${EDITOR_ADDRESS}?scene=${await packScene(scene)}`, location.href).href);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    editor.report('problem', `The scene is too large to share: ${error.message}. Save it, and send the file.`);
  }
}

function showLink(link: string): void {
  const about = note('The link holds the whole scene. Nothing is uploaded.');
  const warning = note(
    `It has ${count(link.length)} characters, and mail or chat may cut it short. A saved file is safer.`,
  );
  const field = html`<input readonly autofocus aria-label="Link" .value=${link} @focus=${selectLink} />`;
  const copy = button({ label: 'Copy', icon: Copy, run: () => copyLink(link) });
  showDialog(
    'Share this scene',
    html`${about}${link.length > LONG_LINK ? warning : nothing}<div class="share">${field}${copy}</div>`,
  );
}

function selectLink(): void {
  element<HTMLInputElement>('.share input').select();
}

async function copyLink(link: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    closeDialog();
    notify('news', 'The link is copied.');
  } catch {
    selectLink();
    notify('refusal', 'This browser does not let the page copy. Copy the selected link yourself.');
  }
}
