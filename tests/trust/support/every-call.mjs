// A good example of every public call, with every argument and option that it takes.

import * as sweepcast from 'sweepcast';
import { IDENTITY, perspective } from '../../support/cameras.mjs';
import { box, sphere } from '../../support/checks.mjs';
import {
  allOptional,
  anyLength,
  float64,
  nullable,
  optional,
  overwritten,
  strict,
  unbounded,
  whole,
} from './arguments.mjs';

const [ORIGIN, UP, AHEAD, NO_TURN] = [
  [0, 0, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 0, 1],
];
const SPOT = { x: 0, y: 0, z: -5 };
const [BOX, BALL, SKIN, FIELD, BLOCKS] = [1, 2, 3, 4, 5].map(whole);
const OUT = optional(overwritten({}));
const OUT_LIST = optional(overwritten([]));
const zeros = (length) => overwritten(Array(length).fill(0));

/** A world in which each of the examples finds something. */
export function sampleWorld() {
  const world = new sweepcast.World();
  world.add(box([1, 1, 1], SPOT, { swept: true, data: 'box' }));
  world.add(sphere(1, [0, 1, -5]));
  const corners = [...ORIGIN, ...UP, ...AHEAD];
  const rig = { joints: Array(12).fill(0), weights: Array(12).fill(0.25), morphs: [corners] };
  world.add({ type: 'skin', vertices: corners, ...rig, position: [30, 30, 30] });
  world.add({
    type: 'heightfield',
    heights: [0, 0, 0, 0],
    rows: 2,
    columns: 2,
    size: [1, 1, 1],
    position: [40, 30, 30],
  });
  world.add({ type: 'voxels', counts: [2, 2, 2], cells: Array(8).fill(1), position: [50, 30, 30] });
  world.step();
  return world;
}

const PLACING = {
  position: SPOT,
  rotation: NO_TURN,
  scale: 1,
  offset: ORIGIN,
  offsetRotation: { x: 0, y: 0, z: 0, w: 1 },
};
const FLAGS = {
  static: false,
  sensor: false,
  enabled: true,
  swept: false,
  solid: nullable(false),
  oneWay: nullable([0, 1, 0]),
};
const PICKING = {
  pickLayers: whole(1),
  pickOnly: false,
  pickSide: 'front',
  pickRanges: anyLength([{ start: whole(0), count: whole(1), side: 'back' }]),
};
/** Whatever takes a placed shape also takes a collider's fields. */
const FIELDS = allOptional({ ...PLACING, ...FLAGS, ...PICKING, layers: whole(1), mask: whole(1), owner: whole(1) });
const PLACED = strict({ type: 'box', size: [1, 1, 1], ...FIELDS });

const shapesWith = (geometry) =>
  [
    { type: 'sphere', radius: 1 },
    { type: 'box', size: UP, rounding: optional(1) },
    { type: 'cone', radius: 1, height: 1, rounding: optional(1) },
    { type: 'ellipsoid', size: UP },
    { type: 'voxels', counts: [1, 1, 2].map(whole), cells: [1, 0], cellSize: optional(1) },
    { type: 'compound', parts: anyLength([strict({ type: 'sphere', radius: 1, position: optional(UP) })]) },
    { type: 'aabb', min: ORIGIN, max: UP },
    { type: 'plane', normal: UP, distance: 1 },
    { type: 'halfspace', normal: UP, distance: 1 },
    { type: 'segment', start: ORIGIN, end: UP },
    { type: 'ray', origin: ORIGIN, direction: UP },
    { type: 'capsule', radius: 1, length: 1 },
    { type: 'cylinder', radius: 1, height: 1 },
    { type: 'convex', points: UP },
    {
      type: 'mesh',
      vertices: [...ORIGIN, ...UP, ...AHEAD],
      indices: optional(nullable(anyLength([0, 1, 2].map(whole)))),
      clockwise: optional(true),
    },
    {
      type: 'heightfield',
      heights: [0, 0, 0, 0],
      rows: whole(2),
      columns: whole(2),
      size: UP,
      holes: optional(nullable([0])),
    },
    {
      type: 'skin',
      vertices: [...ORIGIN, ...UP, ...AHEAD],
      joints: Array(12).fill(whole(0)),
      weights: Array(12).fill(0.25),
      morphs: optional(anyLength([[...UP, ...UP, ...UP]])),
    },
    { type: 'geometry', geometry },
  ].map(strict);

const FILTER = { mask: whole(1), exclude: whole(7), excludeOwner: whole(2), sensors: true };
const options = (more) => optional(strict(allOptional({ ...FILTER, ...more })));
const FAR = { maxDistance: unbounded(50) };
const RAY = { ...FAR, inside: 'hit', backfaces: true, barycentric: true };
const GAIT = {
  up: UP,
  maxSlope: 1,
  stepHeight: 0.1,
  snapToGround: 0.1,
  skin: 0.01,
  carry: true,
  minStepWidth: 0.1,
  push: whole(2),
};

const VIEWPORT = { width: 200, height: 200, ...allOptional({ x: 0, y: 0, minDepth: 0, maxDepth: 1 }) };
const CAMERA = {
  ...perspective(),
  depth: optional('negative-one-to-one'),
  layers: optional(whole(1)),
  viewport: VIEWPORT,
};
const CANVAS = { getBoundingClientRect: () => ({ left: 0, top: 0, width: 200, height: 200 }) };

const methodsWith = (geometry, state) => [
  ...['remove', 'has', 'get'].map((name) => [name, BOX]),
  ...['getPosition', 'bounds'].map((name) => [name, BOX, OUT]),
  ['add', PLACED],
  ['add', strict({ type: 'sphere', radius: 1, matrix: optional({ elements: IDENTITY }) })],
  ...shapesWith(geometry).map((shape) => ['add', shape]),
  ['set', BALL, strict({ ...allOptional({ type: 'sphere', radius: 2 }), ...FIELDS })],
  ['set', BALL, strict({ type: 'box', size: [1, 2, 3] })],
  ['setTransform', BALL, UP, optional(NO_TURN), optional([1, 2, 3])],
  ['setMatrix', BALL, IDENTITY],
  ['setTransforms', anyLength([BALL]), UP, optional(NO_TURN), optional([1, 2, 3])],
  ['setMatrices', anyLength([BALL]), IDENTITY],
  ['setSkinPose', SKIN, strict(allOptional({ bones: IDENTITY, morphs: [1] }))],
  [
    'setHeights',
    FIELD,
    strict({
      row: whole(0),
      column: whole(0),
      rows: whole(2),
      columns: whole(2),
      heights: optional([1, 1, 1, 1]),
      holes: optional([0]),
    }),
  ],
  ['setCells', BLOCKS, strict({ from: ORIGIN.map(whole), counts: optional([1, 1, 1].map(whole)), cells: 0 })],
  ['teleport', BOX, UP],
  ['move', BOX, UP, options(GAIT), OUT],
  [
    'moveMany',
    anyLength([BOX]),
    UP,
    options(GAIT),
    optional({ positions: zeros(3), carried: zeros(3), grounds: zeros(1), flags: zeros(1) }),
  ],
  ['shiftOrigin', UP],
  ['update', float64(0.1)],
  ['on', 'begin', () => {}],
  ['raycast', ORIGIN, AHEAD, options(RAY), OUT],
  ['raycastAll', ORIGIN, AHEAD, options({ ...RAY, exclude: anyLength([whole(7)]) })],
  [
    'raycastMany',
    anyLength([...ORIGIN, ...AHEAD]),
    options({ ...RAY, maxDistances: [unbounded(50)], excludeOwners: [whole(1)] }),
    optional({ ids: zeros(1), distances: zeros(1), normals: zeros(3) }),
  ],
  ['pick', 100, 100, CAMERA, options(RAY), OUT],
  ['pickAll', 100, 100, CAMERA, options(RAY)],
  ['pickEvent', { clientX: 100, clientY: 100 }, CANVAS, { ...CAMERA, viewport: optional(VIEWPORT) }, options(RAY)],
  ['pickPolygon', [0, 0, 200, 0, 100, 200], CAMERA, options({ mode: 'contain' }), OUT_LIST],
  ['isBlocked', [0, 0, -9], [0, 0, 9], options({})],
  ['pickRect', 0, 0, 200, 200, CAMERA, options({ mode: 'contain' }), OUT_LIST],
  ['overlap', PLACED, options({ margin: 1 }), OUT_LIST],
  ['nearest', UP, options(FAR), OUT],
  ['nearestMany', UP, whole(2), options(FAR), OUT_LIST],
  ['shapecast', strict({ ...sphere(1), ...FIELDS, position: optional(ORIGIN) }), AHEAD, options(FAR), OUT],
  ['contact', BOX, BALL, OUT],
  ['contacts', anyLength([BOX, BALL]), optional(zeros(4))],
  ['distance', BOX, BALL, optional(strict(allOptional(FAR)))],
  ['impact', BOX, BALL],
  ['debugLines', options()],
  ['save', optional(sampleWorld().save())],
  ['load', state],
];

const functionsWith = (geometry) => [
  ...shapesWith(geometry).map((shape) => ['createGeometry', shape]),
  ['contains', PLACED, SPOT],
  ['closestPoint', PLACED, UP, optional(strict({ surface: optional(true) }))],
  ['intersects', PLACED, strict({ type: 'geometry', geometry })],
  ['raycast', PLACED, ORIGIN, AHEAD, options(RAY)],
  ['geometryFromBytes', geometry.toBytes().buffer],
  [
    'stateFromBytes',
    sampleWorld().save().toBytes().buffer,
    optional(strict({ geometries: optional(anyLength([geometry])) })),
  ],
  ['screenRay', 100, 100, CAMERA],
  ['project', SPOT, CAMERA, OUT],
  ['unproject', [100, 100, 0.5], CAMERA, OUT],
];

/** Each has a `name`, marked `args`, and `make(world, args)`. */
export function everyCall() {
  const geometry = sweepcast.createGeometry({ type: 'convex', points: [...UP, ...AHEAD] });
  const methods = methodsWith(geometry, sampleWorld().save());
  const settings = optional(strict(allOptional({ tickRate: float64(60), maxPairs: whole(100), history: whole(4) })));
  return [
    ...methods.map(([name, ...args]) => ({
      name: `world.${name}`,
      args,
      make: (world, given) => world[name](...given),
    })),
    ...functionsWith(geometry).map(([name, ...args]) => ({
      name,
      args,
      make: (_, given) => Reflect.get(sweepcast, name)(...given),
    })),
    { name: 'World', args: [settings], make: (_, given) => new sweepcast.World(...given) },
    { name: 'world.tickRate', args: [float64(60)], make: (world, [rate]) => Reflect.set(world, 'tickRate', rate) },
  ];
}
