import GUI, { type Controller, NumberController } from 'lil-gui';
import { readStrictly } from './number-field.ts';

class Fields extends GUI {
  override add(...args: Parameters<GUI['add']>): Controller {
    const controller = super.add(...args);
    if (controller instanceof NumberController) readStrictly(controller);
    return controller;
  }

  override addFolder(title: string): GUI {
    return new Fields({ parent: this, title });
  }
}

/** lil-gui's controls in a panel, without its title bar. They go when the signal aborts. */
export function createFields(container: HTMLElement, signal?: AbortSignal): GUI {
  const gui = new Fields({ container });
  gui.$title.remove();
  // The wheel scrolls the panel, where lil-gui would have it change a number.
  gui.domElement.addEventListener('wheel', (event) => event.stopPropagation(), { capture: true, passive: true });
  signal?.addEventListener('abort', () => gui.destroy());
  return gui;
}
