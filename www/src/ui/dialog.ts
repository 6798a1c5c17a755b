import { html, render, type TemplateResult } from 'lit-html';
import { X } from 'lucide';
import { element } from './dom.ts';
import { button } from './parts.ts';

export function closeDialog(): void {
  element<HTMLDialogElement>('dialog').close();
}

export function showDialog(title: string, content: TemplateResult): void {
  const dialog = element<HTMLDialogElement>('dialog');
  const close = button({ label: 'Close', icon: X, run: closeDialog }, 'icon-only');
  render(html`<header><h2 id="dialog-title">${title}</h2>${close}</header>${content}`, dialog);
  dialog.showModal();
}
