// Small model files that tests make for themselves, and other people's that are not in this repository.

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { absenceOf, pathOf } from '../../bench/levels.mjs';

/** Their triangles and bounds, as they were measured without the playground. */
export const LEVELS = [
  ['collision-world.glb', 1754, [-15.204, -2.904, -14.126], [19.154, 5.696, 20.231]],
  ['dungeon.obj', 10_133, [-25.015, -0.003, -90.041], [49.305, 40.177, 8.891]],
  ['nav_test.obj', 1612, [-28.889, -4.87, -46.3], [62.495, 17.011, 31.053]],
  ['test_map01.obj', 276, [-20, -1, -20], [20, 4.799, 20]],
];

const SAMPLES = [
  'BoxInterleaved.glb',
  'MeshPrimitiveModes.gltf',
  'Node_NegativeScale_01.gltf',
  'OrientationTest.glb',
  'SimpleSparseAccessor.gltf',
  'TriangleWithoutIndices.gltf',
];

/** Every model, with the side of a grid of pixels that an engine's own picking gets through in a few seconds. */
export const MODELS = [
  ...LEVELS.map(([name]) => [name, 24]),
  ...SAMPLES.map((name) => [`gltf/${name}`, 32]),
  ['pandora.obj', 10],
  ['draco/CesiumMilkTruck.gltf', 24],
  ['animated/CesiumMan.glb', 16],
  ['animated/Fox.gltf', 24],
];

/** A test's options, which skip it if the file is not there. */
export function needing(path) {
  return { skip: absenceOf(path) };
}

export function dataFile(path) {
  return new File([readFileSync(pathOf(path))], basename(path));
}

/** A square of side 4 in the plane z = 0, facing +z. */
export const SQUARE_OBJ = 'v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nf 1 2 3 4\n';

/** Twice `cells` squared triangles, over 10 by 10. */
export function terrainObj(cells) {
  const lines = [];
  const side = cells + 1;
  for (let at = 0; at < side ** 2; at++) {
    const [x, z] = [at % side, Math.floor(at / side)].map((sample) => (10 * sample) / cells - 5);
    lines.push(`v ${x} ${Math.sin(x * z)} ${z}`);
  }
  for (let at = 1; at < side * cells; at++)
    if (at % side) lines.push(`f ${at} ${at + side} ${at + side + 1} ${at + 1}`);
  return lines.join('\n');
}

/** One triangle that faces +z. */
export const TRIANGLE = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0);

/** A glTF with one mesh, whose positions are its whole buffer. */
export function gltfJson(positions = TRIANGLE, changes = {}) {
  const { byteLength } = positions;
  const uri = `data:application/octet-stream;base64,${Buffer.from(positions.buffer).toString('base64')}`;
  return {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: positions.length / 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] },
    ],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ uri, byteLength }],
    ...changes,
  };
}

export function gltfFile(changes, positions = TRIANGLE) {
  return new File([JSON.stringify(gltfJson(positions, changes))], 'model.gltf');
}

export function glbBytes(changes, positions = TRIANGLE) {
  const text = JSON.stringify(gltfJson(positions, { buffers: [{ byteLength: positions.byteLength }], ...changes }));
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const chunks = [word(json.length), 'JSON', json, word(positions.byteLength), 'BIN\0', positions.buffer];
  const body = Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)));
  return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + body.length), body]);
}

/** Changes that give the mesh a texture from a file. */
export function textured(uri) {
  return {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri }],
  };
}

const COMPONENT_TYPES = { Uint8Array: 5121, Uint16Array: 5123, Float32Array: 5126 };
const COMPONENTS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
const OUTPUT_TYPES = { translation: 'VEC3', scale: 'VEC3', rotation: 'VEC4', weights: 'SCALAR' };

/** Puts a glTF together. Each method returns the index of what it has added. */
export class GltfBuilder {
  json = { asset: { version: '2.0' }, scenes: [{ nodes: [] }] };

  add(list, item) {
    this.json[list] ??= [];
    return this.json[list].push(item) - 1;
  }

  view(array, fields) {
    const { byteLength } = array;
    const uri = `data:application/octet-stream;base64,${Buffer.from(array.buffer).toString('base64')}`;
    return this.add('bufferViews', { buffer: this.add('buffers', { uri, byteLength }), byteLength, ...fields });
  }

  accessor(type, values) {
    const array = Array.isArray(values) ? Float32Array.from(values) : values;
    const [componentType, count] = [COMPONENT_TYPES[array.constructor.name], array.length / COMPONENTS[type]];
    const bounds = type === 'VEC3' && { min: [-9, -9, -9], max: [9, 9, 9] };
    return this.add('accessors', { bufferView: this.view(array), componentType, count, type, ...bounds });
  }

  mesh(attributes, fields) {
    return this.add('meshes', { primitives: [{ attributes, ...fields }] });
  }

  root(node) {
    const index = this.add('nodes', node);
    this.json.scenes[0].nodes.push(index);
    return index;
  }

  /** Each track is a node, the property that it animates, and the values at the times. */
  clip(name, times, tracks) {
    const input = this.accessor('SCALAR', times);
    const samplers = tracks.map(([, path, values]) => ({ input, output: this.accessor(OUTPUT_TYPES[path], values) }));
    const channels = tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } }));
    return this.add('animations', { name, samplers, channels });
  }

  toJSON() {
    return this.json;
  }

  file(name = 'model.gltf') {
    return new File([JSON.stringify(this)], name);
  }
}

/** Faces +z: a skinned post whose top bends, a flag on a moving node that also morphs, and a still triangle. */
export function wavingGltf() {
  const gltf = new GltfBuilder();
  const arm = gltf.add('nodes', { name: '<b>Arm.L</b>', translation: [0, 2, 0] });
  const trunk = gltf.root({ name: 'Trunk', children: [arm], scale: [1.5, 1.5, 1.5] });
  const loweredBy = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
  const inverseBindMatrices = gltf.accessor('MAT4', [0, 2].flatMap(loweredBy));
  const heights = [0, 0, 2, 2, 4, 4];
  const attributes = {
    POSITION: gltf.accessor(
      'VEC3',
      heights.flatMap((y, at) => [at % 2 ? 1 : -1, y, 0]),
    ),
    JOINTS_0: gltf.accessor('VEC4', Uint8Array.from(heights.flatMap(() => [0, 1, 0, 0]))),
    WEIGHTS_0: gltf.accessor(
      'VEC4',
      heights.flatMap((y) => [1 - y / 4, y / 4, 0, 0]),
    ),
  };
  const indices = gltf.accessor('SCALAR', Uint16Array.of(0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4));
  gltf.root({
    mesh: gltf.mesh(attributes, { indices }),
    skin: gltf.add('skins', { joints: [trunk, arm], inverseBindMatrices }),
  });

  const POSITION = gltf.accessor('VEC3', TRIANGLE);
  const targets = [0.5, 0.25].map((x) => ({ POSITION: gltf.accessor('VEC3', [0, 0, 0, x, 0, x, 0, 0, 0]) }));
  const flag = gltf.root({
    name: 'Flag',
    mesh: gltf.mesh({ POSITION }, { targets }),
    translation: [2, 0, 0],
    scale: [1, 2, 1],
  });
  gltf.root({ mesh: gltf.mesh({ POSITION }), translation: [-3, 0, 0] });
  gltf.clip(
    'Wave',
    [0, 0.5, 1],
    [
      [arm, 'rotation', [0, 0.2, 0].flatMap((half) => [0, 0, Math.sin(half), Math.cos(half)])],
      [flag, 'translation', [2, 0, 0, 2, 0.5, 0, 2, 0, 0]],
      [flag, 'weights', [0, 0.5, 1, 0.5, 0, 0.5]],
    ],
  );
  return gltf;
}
