import GUI from 'lil-gui';

/** lil-gui's controls in a panel, without its title bar. They go when the signal aborts. */
export function createFields(container: HTMLElement, signal?: AbortSignal): GUI {
  const gui = new GUI({ container });
  gui.$title.remove();
  // The wheel scrolls the panel, where lil-gui would have it change a number.
  gui.domElement.addEventListener('wheel', (event) => event.stopPropagation(), { capture: true, passive: true });
  signal?.addEventListener('abort', () => gui.destroy());
  return gui;
}
