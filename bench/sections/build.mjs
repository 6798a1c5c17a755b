// Building the tree of a large mesh. A few rays follow, to compare the trees and to catch any work that was put off.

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
const LEAD = 1.5;
const RAYS = 20;

/** @param {number} size About how many triangles. */
function raceBuild(size) {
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
  return { triangles, timings };
}

/** @type {import('../run.mjs').Section} */
export function run({ sizes }) {
  const rows = chosenOr(sizes, [1_000_000]).map(raceBuild);
  printTable(
    `## Building a mesh\n\nIn milliseconds, against the default build of ${PEER}.`,
    rows.map(({ triangles, timings }) => ({ Triangles: triangles, ...raceCells(timings) })),
  );
  const verdicts = rows.map(({ triangles, timings }) =>
    atLeast(`Building ${triangles} triangles, against ${PEER}`, LEAD, lead(timings, PEER)),
  );
  return { verdicts };
}
