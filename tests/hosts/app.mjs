// The small app in app/, which the tests give to each host, and what it must answer.

import { Project } from '../support/project.mjs';

export const PLAYED = { began: ['ball', 'floor'], picked: 'ball', z: 1 };
export const SHARED = { isOneWorld: true, picked: 'crate' };

export const installApp = (source) => new Project().install(source).copy('tests/hosts/app');

/** A page that runs one script. The icon saves the browser a request that would fail. */
export const html = (script, head = '') =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module" src="${script}"></script>`;

/** A program for Node that plays with the main entry, and prints the outcome. */
export const NODE_PROGRAM = `import { init, World } from 'sweepcast';
  import { play } from './play.js';
  await init();
  console.log(JSON.stringify(play(World)));`;
