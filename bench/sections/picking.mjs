// Picks with a radius, a lasso, and lines of sight.

import { BufferAttribute, BufferGeometry, PerspectiveCamera, Points, Raycaster, Sphere, Vector2, Vector3 } from 'three';
import { PointsBVH } from 'three-mesh-bvh';
import { World } from '../../dist/index.js';
import { absenceOf, loadLevel, RAY_LEVELS } from '../levels.mjs';
import { printTable, progress, timeCells } from '../report.mjs';
import { scan } from '../scan.mjs';
import { random, scene } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { atLeast, atLeastInAll, atMost, lead } from '../targets.mjs';
import { microsecondsEach, race, roundPace, takeTurns } from '../timing.mjs';
import { meshOf } from '../walkers.mjs';
import { probe } from '../watched.mjs';

const [POINTS, RADIUS, PICKS, SIGHTS] = [1_000_000, 6, 500, 20_000];
const VIEWPORT = { width: 1600, height: 900 };
const PEER = 'three-mesh-bvh';

/**
 * A camera that has a sphere in view, from above and to one side.
 * @param {Sphere} sphere
 */
function lookingAt({ center, radius }) {
  const lens = new PerspectiveCamera(50, VIEWPORT.width / VIEWPORT.height, radius / 100, radius * 10);
  lens.position.set(0.6, 0.9, 1.2).multiplyScalar(radius).add(center);
  lens.lookAt(center);
  lens.updateMatrixWorld();
  return { lens, camera: { view: lens.matrixWorldInverse, projection: lens.projectionMatrix, viewport: VIEWPORT } };
}

/**
 * A turn that aims all over the middle of the screen, and counts the hits.
 * @param {(x: number, y: number) => unknown} pick
 */
function hovering(pick) {
  const next = random(7);
  const pointers = Array.from({ length: PICKS }, () => [400 + 800 * next(), 200 + 500 * next()]);
  return () => pointers.reduce((hits, [x, y]) => hits + (pick(x, y) ? 1 : 0), 0);
}

/** The peer has no radius in pixels. It gets the same one in world units at the cloud's middle, and may stop at its first hit. */
function racePoints() {
  const [cloud, world] = [scan(POINTS), new World()];
  const points = new Points(new BufferGeometry().setAttribute('position', new BufferAttribute(cloud.vertices, 3)));
  const newTree = () => new PointsBVH(points.geometry.setIndex(null));
  const builds = { Sweepcast: () => Number(world.add(cloud) > 0), [PEER]: () => Number(Boolean(newTree())) };
  const build = microsecondsEach(
    race(builds, roundPace(5, 1), () => world.clear()),
    1,
  );

  const [{ lens, camera }, tree] = [lookingAt(new Sphere(new Vector3(), 11)), newTree()];
  const [raycaster, pointer, options] = [new Raycaster(), new Vector2(), { radius: RADIUS }];
  raycaster.params.Points.threshold =
    (2 * RADIUS * lens.position.length()) / lens.projectionMatrix.elements[5] / VIEWPORT.height;
  raycaster.firstHitOnly = true;
  const picks = {
    Sweepcast: hovering((x, y) => world.pick(x, y, camera, options)),
    [PEER]: hovering((x, y) => {
      raycaster.setFromCamera(pointer.set((2 * x) / VIEWPORT.width - 1, 1 - (2 * y) / VIEWPORT.height), lens);
      /** @type {import('three').Intersection[]} */
      const hits = [];
      tree.raycastObject3D(points, raycaster, hits);
      return hits.length;
    }),
  };
  return { build, pick: microsecondsEach(race(picks, roundPace(15, 10)), PICKS) };
}

function raceLasso() {
  const { world } = sweepcast(scene('swarm', 10_000));
  const sphere = new Sphere().setFromPoints([...world.ids()].map((id) => world.getPosition(id, new Vector3())));
  const { camera } = lookingAt(sphere);
  const corners = Array.from({ length: 100 }, (_, at) => {
    const [angle, reach] = [(at * Math.PI) / 50, 250 + 60 * Math.sin((at * Math.PI) / 10)];
    return [800 + reach * Math.cos(angle), 450 + reach * Math.sin(angle)];
  });
  const [xs, ys, lasso] = [corners.map(([x]) => x), corners.map(([, y]) => y), corners.flat()];
  const turns = {
    pickRect: () => world.pickRect(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys), camera).length,
    pickPolygon: () => world.pickPolygon(lasso, camera).length,
  };
  return microsecondsEach(takeTurns(turns, roundPace(41, 20)), 1);
}

/** @param {string} name */
async function raceLevel(name) {
  progress(`picking: ${name}`);
  const [world, next] = [new World(), random(9)];
  const { min, max } = world.bounds(world.add(meshOf(await loadLevel(name))), {
    min: new Vector3(),
    max: new Vector3(),
  });
  const { camera } = lookingAt(new Sphere().setFromPoints([min, max]));
  const picking = (/** @type {import('../../dist/index.js').PickOptions} */ options) =>
    hovering((x, y) => world.pick(x, y, camera, options));
  const picks = {
    Exact: picking({}),
    Radius: picking({ radius: RADIUS }),
    Snap: picking({ radius: RADIUS, snap: 'both' }),
  };

  const inLevel = () => new Vector3(next(), next(), next()).multiply(max.clone().sub(min)).add(min);
  const pairs = Array.from({ length: SIGHTS }, () => [inLevel(), inLevel()]);
  const [way, options, out] = [
    new Vector3(),
    { maxDistance: 0 },
    { id: 0, distance: 0, point: new Vector3(), normal: new Vector3() },
  ];
  const sights = {
    isBlocked: () => pairs.reduce((count, [from, to]) => count + (world.isBlocked(from, to) ? 1 : 0), 0),
    raycast: () =>
      pairs.reduce((count, [from, to]) => {
        options.maxDistance = way.subVectors(to, from).length();
        return count + (world.raycast(from, way, options, out) ? 1 : 0);
      }, 0),
  };
  return {
    name: `\`${name}\``,
    picks: microsecondsEach(takeTurns(picks, roundPace(15, 10)), PICKS),
    sights: microsecondsEach(race(sights, roundPace(15, 5)), SIGHTS),
  };
}

/** @type {import('../run.mjs').Section} */
export async function run() {
  progress('picking: points and a lasso');
  const [points, lasso] = [racePoints(), raceLasso()];
  const levels = [];
  for (const name of RAY_LEVELS) {
    if (absenceOf(name)) console.log(`Skipped a level: ${absenceOf(name)}.\n`);
    else levels.push(await raceLevel(name));
  }
  printTable(
    '## A million points\n\nIn microseconds.',
    Object.entries(points).map(([Work, row]) => ({ Work, ...timeCells(row) })),
  );
  printTable('## A lasso of 100 corners among 10,000 colliders\n\nIn microseconds.', [timeCells(lasso)]);
  printTable(
    '## Picks and lines of sight in real levels\n\nIn microseconds.',
    levels.map(({ name, picks, sights }) => ({ Level: name, ...timeCells(picks), ...timeCells(sights) })),
  );
  const verdicts = [
    atLeast(`A pick among a million points, against ${PEER}`, 3, lead(points.pick, PEER)),
    atLeast(`Building a million points, against ${PEER}`, 3, lead(points.build, PEER)),
    atMost(
      'Memory for each point',
      24,
      probe('shape-probe.mjs', 'points').bytesEach,
      (bytes) => `${bytes.toFixed(1)} B`,
    ),
    atMost('A lasso, against `pickRect` of its bounds', 3, lead(lasso, 'pickPolygon', 'pickRect')),
    ...levels
      .filter(({ name }) => name.includes('pandora'))
      .map(({ name, picks }) =>
        atMost(`A pick that snaps in ${name}, against an exact one`, 20, lead(picks, 'Snap', 'Exact')),
      ),
  ];
  if (levels.length > 0)
    verdicts.push(
      atLeastInAll('`isBlocked`, against `raycast`', 1.5, levels, ({ sights }) => lead(sights, 'raycast', 'isBlocked')),
    );
  return { verdicts };
}
