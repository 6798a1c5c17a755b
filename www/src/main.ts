// Imported here, where the build's list of licences sees it.
import '@fontsource-variable/inter/wght.css';
import { init } from 'sweepcast';
import { runApp } from './app.ts';
import { Stage } from './stage/stage.ts';
import { element } from './ui/dom.ts';

const canvas = element<HTMLCanvasElement>('#canvas');

/** Puts a message in the place of the picture, or with no text takes it away. */
function standIn(text: string): void {
  element('#stand-in').textContent = text;
  canvas.hidden = text !== '';
}

async function start(): Promise<void> {
  const context = canvas.getContext('webgl2', { antialias: true, powerPreference: 'high-performance' });
  if (!context) throw new Error('It needs WebGL 2, which this browser lacks or has turned off.');
  await init();
  canvas.addEventListener('webglcontextlost', () =>
    standIn('The browser took WebGL away. The picture returns when it does; if it does not, reload the page.'),
  );
  canvas.addEventListener('webglcontextrestored', () => standIn(''));
  // A touch does not move the focus by itself, and a field's edit ends only when the focus leaves it.
  canvas.addEventListener('pointerdown', () => canvas.focus({ focusVisible: false }));
  standIn('');
  runApp(new Stage(canvas, context, element('#view')));
}

start().catch((error) => standIn(`The playground cannot start. ${error.message}`));
