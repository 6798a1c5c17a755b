import GUI from 'lil-gui';

/** lil-gui's controls in a panel, without its title bar. They stop listening when the signal aborts. */
export function createFields(container: HTMLElement, signal?: AbortSignal): GUI {
  const gui = new GUI({ container });
  gui.$title.remove();
  signal?.addEventListener('abort', () => gui.destroy());
  return gui;
}
