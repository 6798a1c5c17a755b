import { init, World } from 'sweepcast';
import * as slim from 'sweepcast/slim';
import { pickMesh } from './play-three.js';
import { show } from './show.js';

await init();
show({ isOneWorld: World === slim.World, picked: pickMesh(World) });
