// Animated characters and cloth, against three-mesh-bvh's refits.

import { DoubleSide, Group, Matrix4, PlaneGeometry, Ray, Vector3 } from 'three';
import { MeshBVH, SkinnedMeshBVH } from 'three-mesh-bvh';
import { init, World } from '../../dist/index.js';
import { SceneColliders } from '../../dist/three.js';
import { loadActor, MAN } from '../actors.mjs';
import { absenceOf } from '../levels.mjs';
import { bytes, printTable, progress, timeCells } from '../report.mjs';
import { random, scene } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { atLeast, atMost, lead } from '../targets.mjs';
import { race, roundPace, takeTurns } from '../timing.mjs';
import { probe } from '../watched.mjs';

await init();

const [ACTORS, POSED] = [100, 200];
const PEER = 'three-mesh-bvh';
/** A sheet with this many cells on each side has 20,000 triangles. */
const CELLS = 100;

/**
 * Actors that stand in a grid, each at its own point of the clip.
 * @param {Awaited<ReturnType<typeof loadActor>>} newActor
 * @param {number} count
 */
function troupe(newActor, count) {
  const [stage, world] = [new Group(), new World()];
  const actors = Array.from({ length: count }, (_, i) => {
    const actor = newActor();
    stage.add(
      actor.root
        .translateX(2 * (i % 10))
        .translateZ(2 * Math.floor(i / 10))
        .rotateY(i),
    );
    actor.mixer.setTime(i / 7);
    return actor;
  });
  stage.updateMatrixWorld();
  const colliders = new SceneColliders(world);
  const advance = () => {
    for (const { mixer } of actors) mixer.update(1 / 60);
  };
  return { stage, world, colliders, actors, advance, ids: colliders.add(stage) };
}

/**
 * Each shot comes from above and aside, at one actor's chest. The peer is told which actor that is.
 * @param {Awaited<ReturnType<typeof loadActor>>} newActor
 */
function raceShots(newActor) {
  progress('animation: shots');
  const [{ stage, world, colliders, actors, advance }, next] = [troupe(newActor, ACTORS), random(3)];
  const shots = actors.map(({ root }) => {
    const target = new Vector3(0.3 * next() - 0.15, 0.5 + next(), 0.3 * next() - 0.15).add(root.position);
    const direction = new Vector3(2 * next() - 1, -2, 2 * next() - 1).normalize();
    return new Ray(target.addScaledVector(direction, -5), direction);
  });
  const trees = actors.map(({ mesh }) => new SkinnedMeshBVH(mesh, { indirect: true }));
  const [local, toMesh] = [new Ray(), new Matrix4()];
  const turns = {
    Sweepcast() {
      colliders.sync();
      return shots.filter(({ origin, direction }) => world.raycast(origin, direction)).length;
    },
    [PEER]() {
      stage.updateMatrixWorld();
      const isHit = (/** @type {Ray} */ shot, /** @type {number} */ i) => {
        trees[i].refit();
        local.copy(shot).applyMatrix4(toMesh.copy(actors[i].mesh.matrixWorld).invert());
        return trees[i].shapecast({
          intersectsBounds: (box) => local.intersectsBox(box),
          intersectsTriangle: ({ a, b, c }) => local.intersectTriangle(a, b, c, false, new Vector3()) !== null,
        });
      };
      return shots.filter(isHit).length;
    },
  };
  // The peer's frames are so long that Sweepcast's would not warm up between them.
  takeTurns({ Sweepcast: turns.Sweepcast }, roundPace(1, 200), advance);
  return race(turns, roundPace(9), advance);
}

/** @param {Awaited<ReturnType<typeof loadActor>>} newActor */
function raceSync(newActor) {
  progress('animation: sync');
  const { stage, colliders, advance } = troupe(newActor, ACTORS);
  const turn = (/** @type {() => void} */ work) => () => {
    work();
    return 0;
  };
  const turns = { Sweepcast: turn(() => colliders.sync()), updateMatrixWorld: turn(() => stage.updateMatrixWorld()) };
  return takeTurns(turns, roundPace(101, 100), advance);
}

/** @param {Awaited<ReturnType<typeof loadActor>>} newActor */
function racePoses(newActor) {
  progress('animation: poses');
  const [{ world, ids, actors }, swarm] = [troupe(newActor, POSED), scene('swarm', 10_000)];
  const poses = actors.map(({ mesh: { skeleton } }) => {
    skeleton.update();
    return { bones: Float32Array.from(skeleton.boneMatrices ?? []) };
  });
  const posing = () => {
    for (let i = 0; i < POSED; i++) world.setSkinPose(ids[i], poses[i]);
    return 0;
  };
  return takeTurns({ Sweepcast: posing, 'A bare frame': sweepcast(swarm).frame }, roundPace(101, 100), swarm.advance);
}

/** Each library takes a waving sheet's new vertices, and casts one ray at it. */
function raceRefits() {
  progress('animation: refits');
  const [sheet, world] = [new PlaneGeometry(10, 10, CELLS, CELLS), new World()];
  const { position } = sheet.attributes;
  const id = world.add({ type: 'mesh', vertices: position.array, indices: sheet.index?.array });
  const [tree, ray] = [new MeshBVH(sheet), new Ray(new Vector3(0.33, 0.21, 5), new Vector3(0, 0, -1))];
  let time = 0;
  const wave = () => {
    time += 0.1;
    for (let i = 0; i < position.count; i++)
      position.setZ(i, 0.5 * Math.sin(position.getX(i) + time) * Math.cos(position.getY(i)));
  };
  const turns = {
    Sweepcast() {
      world.set(id, { vertices: position.array });
      return Number(world.raycast(ray.origin, ray.direction) !== null);
    },
    [PEER]() {
      tree.refit();
      return Number(tree.raycastFirst(ray, DoubleSide) !== null);
    },
  };
  return race(turns, roundPace(101, 100), wave);
}

/** @type {import('../run.mjs').Section} */
export async function run() {
  const refits = raceRefits();
  const rows = [{ Work: 'Refitting 20,000 triangles', ...timeCells(refits) }];
  const verdicts = [atLeast(`Refitting 20,000 triangles, against ${PEER}`, 3, lead(refits, PEER))];
  if (absenceOf(MAN)) {
    console.log(`Skipped the skins: ${absenceOf(MAN)}.\n`);
  } else {
    const newActor = await loadActor(MAN);
    const [shots, sync, poses] = [raceShots(newActor), raceSync(newActor), racePoses(newActor)];
    rows.push({ Work: `${ACTORS} animated men: \`sync\` and a shot at each`, ...timeCells(shots) });
    printTable('## Skins\n\nIn milliseconds.', [
      { Work: `\`sync\` of ${ACTORS} animated men`, Beside: "three.js's `updateMatrixWorld`", ...twoCells(sync) },
      { Work: `\`setSkinPose\` for ${POSED}`, Beside: 'A bare frame of 10,000', ...twoCells(poses) },
    ]);
    verdicts.push(
      atLeast(`\`sync\` and shots at ${ACTORS} skins, against ${PEER}`, 100, lead(shots, PEER)),
      atMost(
        `\`setSkinPose\` for ${POSED}, against a bare frame of 10,000`,
        1,
        lead(poses, 'Sweepcast', 'A bare frame'),
      ),
      atMost('Memory for each further copy of a skin', 8000, probe('skin-probe.mjs').bytesEach, bytes),
    );
  }
  printTable('## Refits\n\nIn milliseconds.', rows);
  return { verdicts };
}

/** @param {Record<string, import('../timing.mjs').Timing>} timings */
function twoCells(timings) {
  const [ours, other] = Object.values(timeCells(timings));
  return { Sweepcast: ours, 'The other': other };
}
