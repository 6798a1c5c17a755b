// Reading glTF and OBJ files as triangles.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { Box3, Triangle, Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import {
  dataFile,
  glbBytes,
  gltfFile,
  gltfJson,
  LEVELS,
  needing,
  SQUARE_OBJ,
  TRIANGLE,
  textured,
} from '../support/models.mjs';
import { importPlayground } from '../support/playground-source.mjs';

const { readModel, Problem } = await importPlayground('/src/model-file/read.ts', '/src/scene-file/problem.ts');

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

const [positions] = gltfJson().accessors;
const DRACO = ['KHR_draco_mesh_compression'];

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
  [gltfFile({ nodes: [{ mesh: 7 }] }), /^it is damaged/],
  [gltfFile({ nodes: [{ children: [1] }, { mesh: 0, children: [0] }] }), /^it is damaged/],
  [gltfFile({ accessors: [{ ...positions, count: 6 }] }), /^it is damaged/],
  [gltfFile({ accessors: [{ ...positions, bufferView: undefined, count: 6e6 }] }), /^it has 2,000,000 triangles/],
  [gltfFile({ extensionsUsed: DRACO, extensionsRequired: DRACO }), /^it uses Draco compression/],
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
