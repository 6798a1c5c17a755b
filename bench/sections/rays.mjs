// The nearest hit of each ray, in each scene.

import { freeAll } from '../contender.mjs';
import { jsGrid } from '../peers/js-grid.mjs';
import { parry } from '../peers/parry.mjs';
import { rapier } from '../peers/rapier.mjs';
import { raceRays, reportRays } from '../ray-race.mjs';
import { progress, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { scene, sceneNames } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';

const RAYS = 10_000;
const LEADS = { raycast: 1.5, raycastMany: 2 };
/** Ends on a frame in which parry rebuilds its tree, so that it is at its best. */
const FRAMES_BEFORE = 16;

/**
 * @param {string} name
 * @param {number} size
 */
function raceScene(name, size) {
  progress(`rays: ${name}, ${whole(size)}`);
  const stage = scene(name, size);
  const ours = sweepcast(stage);
  const peers = { 'js-grid': jsGrid(stage), parry: parry(stage), Rapier: rapier(stage) };
  for (let i = 0; i < FRAMES_BEFORE; i++) {
    stage.advance();
    for (const { frame } of [ours, ...Object.values(peers)]) frame();
  }
  const timings = raceRays(stage.rays(RAYS), ours, peers);
  freeAll({ ours, ...peers });
  return { name, timings };
}

/** @type {import('../run.mjs').Section} */
export function run({ scenes, sizes }) {
  const verdicts = chosenOr(sizes, [10_000]).flatMap((size) => {
    const rows = chosenOr(scenes, sceneNames).map((name) => raceScene(name, size));
    return reportRays(`Rays among ${whole(size)}`, rows, 'parry', LEADS);
  });
  return { verdicts };
}
