// Adds as many different small meshes as it is told to, against three-mesh-bvh, and prints the timings as JSON.
//
// A game that loads a level must wait for the module's memory to grow. So that every round does too, this has a process
// of its own and frees nothing.

import { CylinderGeometry, Group, Mesh } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { init, World } from '../dist/index.js';
import { SceneColliders } from '../dist/three.js';
import { casterOf } from './peers/three-mesh-bvh.mjs';
import { race, roundPace } from './timing.mjs';

/** It runs along the row of meshes and hits each one, which catches any work that was put off. */
const RAY = Float32Array.of(-1, 0.1, 0.03, 1, 0, 0);

const count = Number(process.argv[2]);

/** A row of meshes along x, each with its own geometry of 576 triangles. */
function newProps() {
  return Array.from({ length: count }, (_, i) => {
    const geometry = new CylinderGeometry(0.2, 0.2 + (0.2 * i) / count, 2.5, 32, 8);
    return new Mesh(geometry).translateX(i);
  });
}

await init();

let ours = new Group();
/** @type {Mesh[]} */
let theirs = [];

const turns = {
  Sweepcast() {
    const world = new World();
    new SceneColliders(world).add(ours);
    return world.raycastAll(RAY.subarray(0, 3), RAY.subarray(3)).length;
  },
  'three-mesh-bvh'() {
    const trees = theirs.map(({ geometry }) => new MeshBVH(geometry));
    return trees.filter((tree) => casterOf(tree)(RAY, 0)).length;
  },
};

// Sweepcast caches a geometry's shape and their tree reorders its triangles, so each round gets fresh geometries.
const timings = race(turns, roundPace(5, 1), () => {
  ours = new Group().add(...newProps());
  theirs = newProps();
});
console.log(JSON.stringify(timings));
