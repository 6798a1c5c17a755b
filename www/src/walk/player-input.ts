import { html, render, type TemplateResult } from 'lit-html';
import type { SceneContext } from '../scene.ts';
import { appendDiv, element } from '../ui/dom.ts';
import { note } from '../ui/parts.ts';
import { type Shortcut, shortcutList } from '../ui/shortcuts.ts';
import { Controls } from './input/controls.ts';
import { heldKeys, listenToKeys } from './input/keyboard.ts';
import { listenToPointer, type PointerOptions } from './input/look.ts';
import { touchPad } from './input/touch-pad.ts';

const VIEW_DEGREES = 62;

interface PlayerOptions extends PointerOptions {
  /** Replaces the scene's hint, which names keys, on a touch screen. */
  touchHint: string;
}

/** Hands the camera, the keys, the mouse and the touch screen to a scene's player, until the scene is left. */
export class PlayerInput {
  readonly controls = new Controls();
  /** For the list of keys. */
  readonly keys: Shortcut[];
  readonly #overlay = appendDiv(element('#view'), 'walk');

  constructor(
    { stage, signal, showHint }: SceneContext,
    readonly options: PlayerOptions,
  ) {
    this.keys = heldKeys(options.triggers);
    stage.grid.visible = false;
    stage.rig.takeOver(VIEW_DEGREES, signal);
    if (matchMedia('(pointer: coarse)').matches) showHint(options.touchHint);
    listenToKeys(this.controls, signal);
    listenToPointer(stage.canvas, this.controls, options, signal);
    signal.addEventListener('abort', () => this.#overlay.remove());
  }

  /** The content of a scene's Controls panel, with any sentences that the scene adds. */
  help(...sentences: string[]): TemplateResult {
    const text = ['Click the picture to look with the mouse.', ...sentences].join(' ');
    return html`${shortcutList(this.keys)}${note(text)}`;
  }

  /** Lays the content and the touch controls over the picture. Call it in each frame, since the stick moves. */
  showOverlay(content: TemplateResult): void {
    render(html`${content}${touchPad(this.controls, this.options.triggers)}`, this.#overlay);
  }
}
