import { html, nothing, render } from 'lit-html';
import { Keyboard } from 'lucide';
import type { RunningScene, SceneDefinition } from './scene.ts';
import { cameraShortcuts } from './stage/keys.ts';
import type { Stage } from './stage/stage.ts';
import { closeDialog, showDialog } from './ui/dialog.ts';
import { appendDiv, element } from './ui/dom.ts';
import { acceptDrops } from './ui/drops.ts';
import { dismissNotice } from './ui/notice.ts';
import { Panels } from './ui/panels.ts';
import { button } from './ui/parts.ts';
import { bindShortcuts, buttonShortcuts, type Shortcut, shortcutList } from './ui/shortcuts.ts';

const files = import.meta.glob<SceneDefinition>('./scenes/*.ts', { eager: true, import: 'default' });

const SCENES = Object.entries(files)
  .map(([path, scene]) => ({ ...scene, address: path.replace('./scenes/', '#/').replace('.ts', '') }))
  .sort((a, b) => a.order - b.order);

/** Shows the scene that the address names. It is all after the `#`, so any static host and any path will do. */
export function runApp(stage: Stage): void {
  let visit = new AbortController();
  let running = enter(stage, visit.signal);
  addEventListener('hashchange', () => {
    visit.abort();
    closeDialog();
    dismissNotice();
    visit = new AbortController();
    running = enter(stage, visit.signal);
  });
  stage.run((seconds) => running.update(seconds));
}

function enter(stage: Stage, signal: AbortSignal): RunningScene {
  const [address, query] = location.hash.split('?');
  const scene = SCENES.find((candidate) => candidate.address === address) ?? SCENES[0];
  // Or a click on the open scene's own link would start it afresh.
  if (address !== scene.address) history.replaceState(null, '', scene.address);
  document.title = `${scene.title} · Sweepcast playground`;
  const showHint = (text = scene.hint) => render(text, element('#hint'));
  showHint();
  stage.canvas.ariaLabel = `${scene.title}. ${scene.hint}`;
  stage.canvas.style.cursor = '';
  stage.grid.visible = true;

  const toolbar = appendDiv(element('#toolbar'), 'tools');
  signal.addEventListener('abort', () => toolbar.remove());
  const parameters = new URLSearchParams(query);
  const running = scene.open({ stage, panels: new Panels(signal), toolbar, showHint, parameters, signal });

  const help = { label: 'Keys', icon: Keyboard, keys: ['K'], run: () => showDialog('Keys', shortcutList(shortcuts)) };
  const orbiting = stage.rig.isTakenOver ? [] : cameraShortcuts(stage.rig);
  const shortcuts: Shortcut[] = [...running.shortcuts, ...orbiting, ...buttonShortcuts([help])];
  bindShortcuts(shortcuts, signal);
  acceptDrops(running.onDrop?.bind(running), signal);
  const link = ({ address, title }: (typeof SCENES)[number]) =>
    html`<a href=${address} aria-current=${address === scene.address ? 'page' : nothing}>${title}</a>`;
  render(SCENES.map(link), element('#scenes'));
  render(button(help), element('#help'));
  return running;
}
