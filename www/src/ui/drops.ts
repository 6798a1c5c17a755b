import { closeDialog } from './dialog.ts';
import { notify } from './notice.ts';

/** Takes files that are dropped anywhere on the page, which the browser would otherwise leave the page to show. */
export function acceptDrops(onDrop: ((files: File[]) => void) | undefined, signal: AbortSignal): void {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dropping', onDrop !== undefined && event.type === 'dragover');
    if (event.type !== 'drop') return;
    closeDialog();
    if (onDrop) onDrop([...event.dataTransfer.files]);
    else notify('refusal', 'This scene takes no files. Drop them on the editor, Walk or Arena.');
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, { signal });
}
