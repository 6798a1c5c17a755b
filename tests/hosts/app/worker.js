import { init, World } from 'sweepcast';
import { play } from './play.js';

// By default Vite builds a worker as a classic script, which has no top-level await.
init().then(() => postMessage(play(World)));
