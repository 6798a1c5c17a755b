import { init, World } from 'sweepcast';
import { play } from './play.js';
import { show } from './show.js';

await init();
show(play(World));
