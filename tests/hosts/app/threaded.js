import { showFrom } from './show.js';

showFrom(new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }));
