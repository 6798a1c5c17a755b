// Reading glTF and OBJ files as triangles.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { Box3, Triangle, Vector3 } from 'three';
import { pathOf } from '../../bench/levels.mjs';
import { near } from '../support/checks.mjs';
import { dracoGltf } from '../support/draco.mjs';
import {
  dataFile,
  GltfBuilder,
  glbBytes,
  gltfFile,
  gltfJson,
  LEVELS,
  needing,
  SQUARE_OBJ,
  TRIANGLE,
  textured,
  wavingGltf,
} from '../support/models.mjs';
import { plainGltf } from '../support/plain-gltf.mjs';
import { importPlayground } from '../support/playground-source.mjs';

const { readModel, Problem, createGeometry, skinShapeOf, remarksOn } = await importPlayground(
  '/src/model-file/read.ts',
  '/src/scene-file/problem.ts',
  '/src/colliders/skin-data.ts',
  '/src/model-file/remarks.ts',
);

const objFile = (text, name = 'model.obj') => new File([text], name);
const outside = (uri) => gltfFile({ buffers: [{ uri, byteLength: TRIANGLE.byteLength }] });

async function trianglesOf(file, ...companions) {
  const { vertices, indices } = await readModel(file, companions);
  const corner = (at) => new Vector3().fromArray(vertices, 3 * indices[at]);
  return Array.from({ length: indices.length / 3 }, (_, i) => new Triangle(...[0, 1, 2].map((k) => corner(3 * i + k))));
}

const numbersOf = (triangles) => triangles.flatMap(({ a, b, c }) => [...a, ...b, ...c].map((value) => value + 0));
const facingOf = (triangle) => triangle.getNormal(new Vector3()).z;

const SAMPLES = [
  ['gltf/BoxInterleaved.glb', 12, [-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]],
  ['gltf/TriangleWithoutIndices.gltf', 1, [0, 0, 0], [1, 1, 0]],
  ['gltf/SimpleSparseAccessor.gltf', 12, [0, 0, 0], [6, 4, 0]],
  ['gltf/MeshPrimitiveModes.gltf', 16, [-2.866, -4, 0], [2.866, -2, 0]],
  ['gltf/OrientationTest.glb', 524, [-5.331, -5.331, -5.331], [5.331, 5.331, 5.331]],
  ['gltf/Node_NegativeScale_01.gltf', 54, [-7.5, -1, -7.5], [7.5, 9.5, 7.5], 'gltf/Node_NegativeScale_01.bin'],
];

for (const [path, count, min, max, ...companions] of [...LEVELS, ...SAMPLES]) {
  test(`${path} has its ${count} triangles and its bounds`, needing(path), async () => {
    const triangles = await trianglesOf(dataFile(path), ...companions.map(dataFile));
    const bounds = new Box3().setFromArray(numbersOf(triangles));
    assert.equal(triangles.filter((triangle) => triangle.getArea() > 0).length, count);
    assert.equal(triangles.length, count);
    near(bounds.min, min, 6e-4);
    near(bounds.max, max, 6e-4);
  });
}

test('an OBJ reads the same however it was saved', async () => {
  const clean = await readModel(objFile(SQUARE_OBJ), []);
  assert.deepEqual([...clean.indices], [0, 1, 2, 0, 2, 3]);
  const withFace = (face) => SQUARE_OBJ.replace('f 1 2 3 4', face);
  const variants = [
    `\ufeff${SQUARE_OBJ}`,
    SQUARE_OBJ.replaceAll('\n', '\r\n'),
    SQUARE_OBJ.replaceAll('\n', '\r'),
    SQUARE_OBJ.replaceAll(' ', '\t'),
    SQUARE_OBJ.replaceAll('\n', ' # 1 2 3\n\n  '),
    SQUARE_OBJ.replaceAll(' 0\n', ' +0.0E+00 0.5 0.5 0.5\n'),
    Buffer.from(`# Café\nmtllib missing.mtl\no Café\nusemtl stone\ns off\n${SQUARE_OBJ.trim()}`, 'latin1'),
    withFace('f -4 -3 -2 -1'),
    withFace('vt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3/1 4/1/1 '),
    withFace('f 1 2\\\n3 4'),
    withFace('l 1 3\nf 1 2 3\ng other\np 2\nf 1 3 4\nl 2 4'),
  ];
  for (const variant of variants) assert.deepEqual(await readModel(objFile(variant, 'A.OBJ'), []), clean, `${variant}`);
});

test('a concave face is covered exactly, whichever corner it starts at and way it faces', async () => {
  const corners = ['0 0', '3 0', '3 3', '2 3', '2 1', '1 1', '1 3', '0 3'].map((xy) => `v ${xy} 0\n`);
  for (let first = 0; first < corners.length; first++) {
    for (const facing of [1, -1]) {
      const face = corners.map((_, index) => 1 + ((first + facing * index + 8) % 8));
      const triangles = await trianglesOf(objFile(`${corners.join('')}f ${face.join(' ')}`));
      near(
        triangles.reduce((sum, triangle) => sum + triangle.getArea(), 0),
        7,
      );
      assert.ok(triangles.length === 6 && triangles.every((triangle) => facingOf(triangle) !== -facing), `${face}`);
    }
  }
});

test('nodes place a mesh as often as they name it, and a mirror keeps its front', async () => {
  const nodes = [{ translation: [0, 0, 5], children: [1, 2] }, { mesh: 0 }, { mesh: 0, scale: [-2, 1, 1] }];
  const triangles = await trianglesOf(new File([glbBytes({ nodes })], 'model.glb'));
  assert.deepEqual(numbersOf(triangles), [0, 0, 5, 1, 0, 5, 0, 1, 5, 0, 0, 5, 0, 1, 5, -2, 0, 5]);
  assert.deepEqual(triangles.map(facingOf), [1, 1]);
});

test('each instance of a mesh is placed', async () => {
  // The triangle's corners serve as the three translations too.
  const nodes = [
    { mesh: 0, scale: [2, 2, 2], extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } },
  ];
  const triangles = await trianglesOf(gltfFile({ nodes, extensionsUsed: ['EXT_mesh_gpu_instancing'] }));
  assert.deepEqual(
    triangles.map(({ a }) => [...a]),
    [
      [0, 0, 0],
      [2, 0, 0],
      [0, 2, 0],
    ],
  );
});

test('strips and fans become triangles, and points and lines are left out', async () => {
  const read = (modes, ...positions) => {
    const primitives = modes.map((mode) => ({ attributes: { POSITION: 0 }, mode }));
    return trianglesOf(gltfFile({ meshes: [{ primitives }] }, Float32Array.of(...positions)));
  };
  assert.deepEqual((await read([0, 1, 2, 3, 5], ...TRIANGLE, 1, 1, 0)).map(facingOf), [1, 1]);
  assert.deepEqual((await read([6], ...TRIANGLE, -1, 0, 0)).map(facingOf), [1, 1]);
});

test('meshopt compression is undone', async () => {
  await MeshoptEncoder.ready;
  const bytes = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(TRIANGLE.buffer), 3, 12, 'ATTRIBUTES');
  const compression = { buffer: 0, byteLength: bytes.length, byteStride: 12, count: 3, mode: 'ATTRIBUTES' };
  const file = gltfFile({
    extensionsUsed: ['EXT_meshopt_compression'],
    extensionsRequired: ['EXT_meshopt_compression'],
    buffers: [{ uri: 'packed.bin', byteLength: bytes.length }, { byteLength: 36 }],
    bufferViews: [{ buffer: 1, byteLength: 36, extensions: { EXT_meshopt_compression: compression } }],
  });
  assert.deepEqual(numbersOf(await trianglesOf(file, new File([bytes], 'packed.bin'))), [...TRIANGLE]);
});

test('a glTF finds its buffer among the files that came with it, and needs no texture', async () => {
  const files = [outside('parts/My%20Data.bin'), outside('.\\my data.BIN'), gltfFile(textured('missing.png'))];
  files.push(new File([`\ufeff${JSON.stringify(gltfJson())}`], 'marked.GLTF'), new File([glbBytes()], 'binary.gltf'));
  for (const file of files) {
    assert.deepEqual(numbersOf(await trianglesOf(file, new File([TRIANGLE], 'My Data.bin'))), [...TRIANGLE]);
  }
});

test('Draco compression is undone', async () => {
  const corners = Float32Array.of(...TRIANGLE, 1, 0, 0, 1, 1, 0.5, 0, 1, 0);
  assert.deepEqual(numbersOf(await trianglesOf(dracoGltf(corners).file())), [...corners]);
});

const TRUCK = 'draco/CesiumMilkTruck.gltf';

test(`${TRUCK} has the triangles of its uncompressed copy, and its wheels turn`, needing(TRUCK), async () => {
  const files = [dataFile(TRUCK), dataFile('draco/0.bin')];
  const plain = new File([JSON.stringify(await plainGltf(pathOf(TRUCK)))], 'plain.gltf');
  assert.deepEqual(numbersOf(await trianglesOf(...files)), numbersOf(await trianglesOf(plain)));
  assert.equal((await readModel(files[0], files, { animated: true })).boneNames.length, 3);
});

test('a model far from the origin is recentred, and keeps its small triangles', async () => {
  const [x, y] = [500_000, 4_500_000];
  const small = TRIANGLE.map((value) => value / 50);
  // No face uses the first vertex, so it does not count.
  const obj = objFile(`v 0 0 0\nv ${x} ${y} 0\nv ${x + 0.02} ${y} 0\nv ${x} ${y + 0.02} 0\nf 2 3 4`);
  for (const file of [obj, gltfFile({ nodes: [{ mesh: 0, translation: [x, y, 0] }] }, small)]) {
    const { vertices, origin } = await readModel(file, []);
    const restored = [...vertices].map((value, at) => value + origin[at % 3]);
    near(restored, [x, y, 0, x + 0.02, y, 0, x, y + 0.02, 0], 1e-7);
    near(origin, [x, y, 0], 0.02);
  }
});

test('the small triangles that a very wide model loses are counted', async () => {
  const text = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 4500000 0\nv 1 4500000 0\nv 0 4500000.02 0\nf 1 2 3\nf 4 5 6\nf 4 4 5';
  const model = await readModel(objFile(text), []);
  assert.equal(model.collapsed, 1);
  assert.match(remarksOn(model).join(), /^It is too wide .* 1 small triangle\.$/);
});

test('a model keeps its coordinates if moving it would gain little', async () => {
  for (const text of ['v 900 0 0\nv 905 0 0\nv 900 5 0', 'v 0 0 0\nv 90000 0 0\nv 0 5 0']) {
    const model = await readModel(objFile(`${text}\nf 1 2 3`), []);
    assert.deepEqual([...model.vertices], text.match(/\d+/g).map(Number));
    assert.ok(!('origin' in model));
  }
});

/** Each position follows one other number, and the view ends with the last position. */
function interleaved(sparseOf = () => undefined) {
  const gltf = new GltfBuilder();
  const bufferView = gltf.view(Float32Array.of(7, 0, 0, 0, 7, 7, 1, 0, 0, 7, 7, 0, 1, 0), { byteStride: 20 });
  const accessor = { bufferView, byteOffset: 4, componentType: 5126, type: 'VEC3', count: 3, sparse: sparseOf(gltf) };
  gltf.root({ mesh: gltf.mesh({ POSITION: gltf.add('accessors', accessor) }) });
  return gltf;
}

const replacing = (element) => (gltf) => ({
  count: 1,
  indices: { bufferView: gltf.view(Uint16Array.of(element)), componentType: 5123 },
  values: { bufferView: gltf.view(Float32Array.of(4, 5, 6)) },
});

test('a strided view may end at its last element', async () => {
  assert.deepEqual(numbersOf(await trianglesOf(interleaved().file())), [...TRIANGLE]);
});

test('a sparse accessor replaces elements of an interleaved view', async () => {
  assert.deepEqual(numbersOf(await trianglesOf(interleaved(replacing(1)).file())), [0, 0, 0, 4, 5, 6, 0, 1, 0]);
});

test('a hidden node is left out with all that is under it, whether the model moves or not', async () => {
  const showing = (visible) => ({ extensions: { KHR_node_visibility: { visible } } });
  const nodes = [
    { mesh: 0, children: [1], ...showing(true) },
    { mesh: 0, children: [2], ...showing(false) },
    { mesh: 0, ...showing(true) },
  ];
  assert.equal((await trianglesOf(gltfFile({ nodes }))).length, 1);

  const gltf = wavingGltf();
  for (const node of gltf.json.nodes) Object.assign(node, showing(!['Flag', 'Trunk'].includes(node.name)));
  const { boneNames, indices } = await readModel(gltf.file(), [], { animated: true });
  assert.deepEqual([boneNames, indices.length / 3], [['Trunk', '<b>Arm.L</b>', 'Root'], 5]);
});

test('a morph target with no positions moves nothing', async () => {
  const primitives = [{ attributes: { POSITION: 0 }, targets: [{ POSITION: 0 }, { NORMAL: 0 }] }];
  assert.deepEqual(numbersOf(await trianglesOf(gltfFile({ meshes: [{ primitives, weights: [0, 1] }] }))), [
    ...TRIANGLE,
  ]);
});

function indexed(...indices) {
  const gltf = new GltfBuilder();
  const fields = { indices: gltf.accessor('SCALAR', Uint16Array.from(indices)) };
  gltf.root({ name: 'Wall', mesh: gltf.mesh({ POSITION: gltf.accessor('VEC3', TRIANGLE) }, fields) });
  return gltf;
}

/** Changes each field of some JSON to each wrong value in turn, and yields its path while it is changed. */
function* damaging(parent, path = '') {
  for (const [key, value] of Object.entries(parent)) {
    for (parent[key] of [undefined, null, 0, 1, 99, 'VEC4', []]) yield `${path}/${key}: ${parent[key]}`;
    parent[key] = value;
    if (value instanceof Object && key !== 'min' && key !== 'max') yield* damaging(value, `${path}/${key}`);
  }
}

test('whichever field of a glTF is damaged, it gives a shape or a plain refusal', async () => {
  const instanced = indexed(0, 1, 2);
  instanced.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } };
  const outcomes = new Set();
  for (const gltf of [wavingGltf(), interleaved(replacing(1)), dracoGltf(TRIANGLE), instanced]) {
    for (const change of damaging(gltf.json)) {
      const result = await readModel(gltf.file(), [], { animated: true }).catch((error) => error);
      assert.ok(!(result instanceof Error) || result instanceof Problem, `${change} gives ${result.stack}`);
      assert.doesNotMatch(result.message ?? result.whyStill ?? '', /undefined|\[object|THREE/, change);
      const { type, vertices, indices } = result;
      if (type) createGeometry(type === 'skin' ? skinShapeOf(result) : { type, vertices, indices }).dispose();
      outcomes.add(type ?? 'refusal');
    }
  }
  assert.deepEqual([...outcomes].sort(), ['mesh', 'refusal', 'skin']);
});

const [positions] = gltfJson().accessors;

const REFUSALS = [
  [objFile(''), /^it is empty$/],
  [{ name: 'huge.glb', size: 200_000_001 }, /^it is larger than the limit of 200 MB$/],
  [objFile('Dear reader'), /^it has no vertices or faces/],
  [objFile('v 0 0 0\nv 1 0 0\nl 1 2'), /^it has vertices but no faces/],
  [objFile(glbBytes()), /^it is not an OBJ file. If it is glTF/],
  [objFile(Buffer.from(`\ufeff${SQUARE_OBJ}`, 'utf16le')), /^it is not UTF-8 text/],
  [objFile(SQUARE_OBJ.slice(0, -5)), /^line 5, "f 1 2", must have the numbers of three or more vertices$/],
  [objFile(SQUARE_OBJ.replace('2 2 0', '2 nan 0')), /^line 3, "v 2 nan 0", must have three numbers/],
  [objFile(SQUARE_OBJ.replace('2 2 0', '2 2 0,5')), /^line 3, "v 2 2 0,5", must have three numbers/],
  [objFile(SQUARE_OBJ.replace('2 2 0', '2 2e12 0')), /^triangle 0 has a corner at 1999/],
  [objFile(`${SQUARE_OBJ}f 1 2 5`), /^line 6, "f 1 2 5", names a vertex that no line before it defines$/],
  [objFile(`${SQUARE_OBJ}f 0 1 2`), /^line 6, "f 0 1 2", names a vertex/],
  [objFile(`${SQUARE_OBJ}f ${'1 '.repeat(1_000_001)}`), /^it has 1,000,001 triangles, and the limit is 1,000,000$/],
  [new File([SQUARE_OBJ], 'model.glb'), /^it is not glTF/],
  [new File(['glTF'], 'model.glb'), /^it is cut short$/],
  [new File([glbBytes().subarray(0, -4)], 'model.glb'), /^it is cut short$/],
  [new File([JSON.stringify(gltfJson()).slice(0, 99)], 'model.gltf'), /^it is cut short, or is not valid JSON/],
  [gltfFile({ asset: { version: '1.0' } }), /^it is not glTF 2.0$/],
  [gltfFile({ scenes: undefined }), /^it has no scene/],
  [gltfFile({ meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 0 }] }] }), /^it has no triangles/],
  [gltfFile({}, TRIANGLE.with(4, NaN)), /^triangle 0 has a corner at NaN/],
  [
    gltfFile({ nodes: [{ mesh: 7 }] }),
    /^it is damaged: nodes.0..mesh must be the index of one of its meshes, but is 7$/,
  ],
  [
    gltfFile({ nodes: [{ children: [1] }, { mesh: 0, children: [0] }] }),
    /^it is damaged: nodes.0. is its own ancestor$/,
  ],
  [
    gltfFile({ accessors: [{ ...positions, count: 6 }] }),
    /^it is damaged: accessors.0. reads past the end of bufferViews.0.$/,
  ],
  [gltfFile({ accessors: [{ ...positions, bufferView: undefined, count: 6e6 }] }), /^it has 2,000,000 triangles/],
  [gltfFile({ accessors: [{ ...positions, bufferView: undefined, count: 1e12 }] }), /^accessors.0. is larger than/],
  [
    gltfFile({ bufferViews: [{ buffer: 0, byteLength: 36, byteStride: 8 }] }),
    /longer than the stride of bufferViews.0.$/,
  ],
  [gltfFile({ nodes: [{ children: [1, 2] }, { children: [2] }, { mesh: 0 }] }), /nodes.2. has more than one parent$/],
  [
    gltfFile({ nodes: Array.from({ length: 2000 }, (_, at) => ({ children: at < 1999 ? [at + 1] : [] })) }),
    /nested more/,
  ],
  [gltfFile({ nodes: [{ mesh: 0, scale: [1, null, 1] }] }), /nodes.0..scale.1. must be a number, but is null$/],
  [gltfFile({ meshes: [{}] }), /^it is damaged: meshes.0..primitives is missing$/],
  [gltfFile({ asset: {} }), /^it is not glTF 2.0$/],
  [new File([glbBytes().fill(255, 12, 15)], 'model.glb'), /^it is damaged: one of its parts is longer than the file$/],
  [new File([glbBytes().fill(0, 16, 20)], 'model.glb'), /^it is damaged: it has no JSON part$/],
  [interleaved(replacing(3)).file(), /^it is damaged: accessors.0. replaces element 3, but has only 3$/],
  [indexed(0, 1, 3).file(), /^it is damaged: the mesh of "Wall" names vertex 3, but has only 3$/],
  [dracoGltf(TRIANGLE, (bytes) => bytes.slice(0, 20)).file(), /^it is damaged: its Draco data cannot be decoded$/],
  [outside('level.bin'), /^it needs "level.bin". Drop or choose the two files together$/],
  [outside('short.bin'), /^"short.bin" is cut short$/],
  [outside('data:;base64,AAAA'), /^its embedded data is cut short$/],
  [outside('data:;base64,*'), /^its embedded data is not valid base64$/],
];

for (const [index, [file, message]] of REFUSALS.entries()) {
  test(`bad model ${index + 1} is refused with ${message}`, async () => {
    await assert.rejects(
      readModel(file, [new File(['1234'], 'short.bin')]),
      (error) => error instanceof Problem && assert.match(error.message, message) === undefined,
    );
  });
}
