// The nearest hit of each ray, in the real levels.

import { absenceOf, loadLevel, RAY_LEVELS } from '../levels.mjs';
import { raysIn } from '../mesh-rays.mjs';
import { meshWorld } from '../mesh-world.mjs';
import { countHits, threeMeshBvh } from '../peers/three-mesh-bvh.mjs';
import { raceRays, reportRays } from '../ray-race.mjs';
import { progress } from '../report.mjs';
import { chosenOr } from '../run.mjs';

const RAYS = 100_000;
const PEER = 'three-mesh-bvh';
const LEADS = { raycast: 4, raycastMany: 6 };

/** @param {string} name */
async function raceLevel(name) {
  progress(`levels: ${name}`);
  const geometry = await loadLevel(name);
  const [ours, theirs] = [meshWorld(geometry), threeMeshBvh(geometry)];
  const timings = raceRays(raysIn(geometry, RAYS), ours, { [PEER]: { cast: (rays) => countHits(theirs, rays) } });
  ours.free();
  return { name: `\`${name}\``, timings };
}

/** @type {import('../run.mjs').Section} */
export async function run({ levels }) {
  const rows = [];
  for (const name of chosenOr(levels, RAY_LEVELS)) {
    if (absenceOf(name)) console.log(`Skipped a level: ${absenceOf(name)}.\n`);
    else rows.push(await raceLevel(name));
  }
  return { verdicts: rows.length > 0 ? reportRays('Rays in real levels', rows, PEER, LEADS) : [] };
}
