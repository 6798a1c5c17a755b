// Building the trees of one large mesh, and of many small ones. Rays follow, to compare the trees and to catch any work
// that was put off.

import { TorusKnotGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { raysIn } from '../mesh-rays.mjs';
import { meshWorld } from '../mesh-world.mjs';
import { casterOf, countHits } from '../peers/three-mesh-bvh.mjs';
import { printTable, progress, raceCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { atLeast, lead } from '../targets.mjs';
import { race, roundPace } from '../timing.mjs';

const PEER = 'three-mesh-bvh';
const LARGE_LEAD = 1.5;
const RAYS = 20;

const PROPS = 1000;
const PROPS_LEAD = 1;

/** @param {number} size About how many triangles. */
function raceLargeMesh(size) {
  const around = Math.round(Math.sqrt(size) / 4);
  const geometry = new TorusKnotGeometry(10, 3, 8 * around, around);
  const triangles = whole(16 * around * around);
  progress(`build: ${triangles}`);
  const rays = raysIn(geometry, RAYS);
  // Their tree reorders the triangles, so each round gets a fresh copy.
  let copy = geometry;
  const turns = {
    Sweepcast() {
      const { cast, free } = meshWorld(geometry);
      const hits = cast(rays);
      free();
      return hits;
    },
    [PEER]: () => countHits(casterOf(new MeshBVH(copy)), rays),
  };
  const timings = race(turns, roundPace(5), () => {
    copy = geometry.clone();
  });
  return { what: `${triangles} triangles`, limit: LARGE_LEAD, timings };
}

async function raceProps() {
  progress(`build: ${whole(PROPS)} meshes`);
  const { probe } = await import('../watched.mjs');
  /** @type {Record<string, import('../timing.mjs').Timing>} */
  const timings = probe('props-probe.mjs', PROPS);
  return { what: `${whole(PROPS)} meshes of 576 triangles by \`SceneColliders\``, limit: PROPS_LEAD, timings };
}

/** @type {import('../run.mjs').Section} */
export async function run({ sizes }) {
  const rows = chosenOr(sizes, [1_000_000]).map(raceLargeMesh);
  // The small meshes need a process of their own, which a browser cannot start.
  if (!('document' in globalThis)) rows.push(await raceProps());
  printTable(
    `## Building meshes\n\nIn milliseconds, against the default build of ${PEER}.`,
    rows.map(({ what, timings }) => ({ What: what, ...raceCells(timings) })),
  );
  const verdicts = rows.map(({ what, limit, timings }) =>
    atLeast(`Building ${what}, against ${PEER}`, limit, lead(timings, PEER)),
  );
  return { verdicts };
}
