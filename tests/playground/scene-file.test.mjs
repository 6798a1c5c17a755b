import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { importPlayground } from '../support/playground-source.mjs';
import { seeded } from '../support/random.mjs';

const { parseScene, writeScene, Problem, SceneDocument, SHAPE_KINDS, DEFAULTS, packScene, unpackScene } =
  await importPlayground(
    '/src/colliders/catalogue.ts',
    '/src/colliders/entry.ts',
    '/src/scene-file/link.ts',
    '/src/scene-file/format.ts',
    '/src/scene-file/problem.ts',
    '/src/editor/document.ts',
  );

const BALL = { type: 'sphere', radius: 1 };
const file = (rest) => JSON.stringify({ format: 'sweepcast-scene', version: 1, colliders: [], ...rest });
const withBall = (changes) => file({ colliders: [BALL, { ...BALL, ...changes }] });
const sample = (version) => readFileSync(new URL(`../scenes/version-${version}.json`, import.meta.url), 'utf8');

const TRIANGLE = { type: 'mesh', vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] };
const FIELD = { type: 'heightfield', rows: 2, columns: 2, heights: [0, 0, 0, 1] };
const BLOCKS = { type: 'voxels', counts: [2, 1, 1], cells: [1, 0] };
const SKIN = JSON.parse(sample(3)).geometries.find(({ type }) => type === 'skin');
const packed = (array) => Buffer.from(array.buffer).toString('base64');
const withGeometry = (geometry, collider, copies = 1) =>
  file({
    version: 3,
    colliders: Array(copies).fill({ type: geometry.type, geometry: 0, ...collider }),
    geometries: [geometry],
  });

function flatField(samples) {
  const heights = { float32: packed(new Float32Array(samples ** 2)) };
  return { ...FIELD, rows: samples, columns: samples, heights };
}

/** No two triangles share a vertex, which takes the most room. */
function looseMesh(triangles) {
  const { unit } = seeded(1);
  const vertices = Float32Array.from({ length: 9 * triangles }, unit);
  return { type: 'mesh', vertices, indices: Uint32Array.from({ length: 3 * triangles }, (_, index) => index) };
}

const sceneOf = (geometry) => ({
  entries: [{ ...parseScene(withGeometry(TRIANGLE)).entries[0], shape: { geometry } }],
});

test('what version 1 leaves out has these values, for good', () => {
  assert.deepEqual(parseScene(file({ colliders: [BALL] })).entries, [
    {
      name: 'Sphere',
      type: 'sphere',
      shape: { radius: 1 },
      position: [0, 0, 0],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
      offset: [0, 0, 0],
      offsetRotation: [0, 0, 0, 1],
      spin: 0,
      layers: 1,
      mask: 4294967295,
      owner: 0,
      static: false,
      sensor: false,
      enabled: true,
      solid: null,
      oneWay: null,
      pickOnly: false,
      pickLayers: 4294967295,
      pickSide: 'both',
    },
  ]);
});

for (const version of [1, 2]) {
  test(`version ${version} is written back as version 3, with nothing else changed`, () => {
    const written = JSON.parse(writeScene(parseScene(sample(version))));
    assert.deepEqual(written, { ...JSON.parse(sample(version)), version: 3 });
  });
}

test('version 3 has every shape and option, and is written back as it was read', () => {
  const scene = parseScene(sample(3));
  assert.deepEqual(new Set(scene.entries.map(({ type }) => type)), new Set(SHAPE_KINDS.map(({ type }) => type)));
  for (const key of [...Object.keys(DEFAULTS), 'rounding', 'holes', 'uint8'])
    assert.ok(sample(3).includes(`"${key}"`), key);
  assert.deepEqual(JSON.parse(writeScene(scene)), JSON.parse(sample(3)));
});

test('packed numbers are little-endian, and colliders that name one geometry share it', () => {
  const roofs = parseScene(sample(2)).entries.filter(({ name }) => name.startsWith('Roof'));
  const [first, second] = roofs.map(({ shape }) => shape.geometry);
  assert.equal(first, second);
  assert.deepEqual([...first.vertices.subarray(36, 39), ...first.indices.subarray(0, 3)], [-2, 0.125, -2, 0, 11, 1]);
});

test('a mesh comes back with the same bits, as a list and with 16-bit or 32-bit indices', () => {
  for (const [triangles, form] of [
    [30, '0'],
    [21_845, 'uint16'],
    [21_846, 'uint32'],
  ]) {
    const scene = sceneOf(looseMesh(triangles));
    const text = writeScene(scene);
    assert.equal(Object.keys(JSON.parse(text).geometries[0].indices)[0], form);
    assert.deepEqual(parseScene(text).entries, scene.entries);
  }
});

test('edits, copies and the history share a mesh, and a file holds it once', () => {
  const geometry = looseMesh(1000);
  const document = new SceneDocument();
  document.add(...sceneOf(geometry).entries);
  document.preview({ position: [1, 2, 3] });
  document.add(document.sole.entry);
  const written = JSON.parse(writeScene({ entries: [...document.committed.values()] }));
  assert.deepEqual([written.geometries.length, ...written.colliders.map(({ geometry }) => geometry)], [1, 0, 0]);
  document.undo();
  document.undo();
  assert.equal(document.sole.entry.shape.geometry, geometry);
  assert.deepEqual(document.sole.entry.position, [0, 0, 0]);
});

test('an edit of several colliders that one of them refuses changes none', () => {
  const document = new SceneDocument();
  document.begin(parseScene(withBall({ position: [1e9, 0, 0] })));
  document.select(document.state.entries.keys());
  const { state } = document;
  assert.throws(() => document.previewEach(({ position: [x] }) => ({ position: [x + 1, 0, 0] })), Problem);
  assert.equal(document.state, state);
});

test('a scene that is too large for a link is refused, with the limit', async () => {
  await assert.rejects(packScene(sceneOf(looseMesh(25_000))), /characters, and the limit is 1,000,000$/);
});

test('a link opens with the punctuation, padding or line breaks that it picks up in a message', async () => {
  const scene = parseScene(sample(2));
  const link = await packScene(scene);
  const wrapped = link.replace(/.{70}/g, '$&\r\n ');
  for (const pasted of [wrapped, ...['.', ')', ').', ']', '>', ',', '!', '==', '"', '…'].map((end) => link + end)])
    assert.deepEqual(await unpackScene(pasted), scene);
});

test('awkward names and numbers come back the same', () => {
  for (const name of ['', '[\n1,\n2]', '\ufffd', '\ud800', '\0', '$& \\ "']) {
    const scene = parseScene(withBall({ name, position: [1e-7, -1e9, 0.1 + 0.2], mask: -2 }));
    const text = writeScene(scene);
    assert.doesNotMatch(text, /\ufffd/);
    assert.deepEqual(parseScene(text), scene);
    assert.deepEqual([scene.entries[1].name, scene.entries[1].mask], [name, 0xffff_fffe]);
  }
});

const REFUSALS = [
  [' \n', /^it is empty$/],
  ['{"format": "sweepcast-scene",}', /^it is not valid JSON\. .*position/],
  ['null', /^it is not a Sweepcast scene/],
  ['{"asset": {"version": "2.0"}}', /^it is not a Sweepcast scene/],
  [file({ version: undefined }), /^version is missing$/],
  [file({ version: '1' }), /^version must be a whole number, but is "1"$/],
  [file({ version: 0 }), /^version must be from 1 to 3, but is 0$/],
  [file({ version: 4, joints: [] }), /^it has version 4, and this playground reads up to version 3/],
  [file({ geometries: [] }), /^"geometries" is not a field/],
  [file({ version: 2, geometries: {} }), /^geometries must be a list, but is an object$/],
  [withGeometry({ type: 'box' }), /^in geometries\[0\], type must be one of "convex", "mesh", "heightfield"/],
  [withGeometry({ ...TRIANGLE, indices: undefined }), /^in geometries\[0\], indices is missing$/],
  [withGeometry({ ...TRIANGLE, normals: [] }), /^in geometries\[0\], "normals" is not a field/],
  [withGeometry({ ...TRIANGLE, indices: [0, 1, 3] }), /indices\[2\] must be a whole number from 0 to 2, but is 3$/],
  [withGeometry({ ...TRIANGLE, indices: [0, 1] }), /indices must hold 3 numbers for each triangle.* but holds 2$/],
  [withGeometry({ ...TRIANGLE, vertices: [0, '1', 0] }), /vertices\[1\] must be a number .* but is "1"$/],
  [
    withGeometry({ ...TRIANGLE, vertices: { float32: packed(Float32Array.of(0, 0, NaN)) } }),
    /vertices\[2\] .* is NaN$/,
  ],
  [withGeometry({ ...TRIANGLE, vertices: { float32: 'AAA=' } }), /vertices.float32 is cut short, or is not base64$/],
  [withGeometry({ ...TRIANGLE, vertices: { uint16: 'AAA=' } }), /vertices must be a list of numbers or { "float32"/],
  [withGeometry({ type: 'convex', points: [] }), /points must hold 3 numbers for each point/],
  [withGeometry({ type: 'convex', points: Array(30_003).fill(0) }), /10000 points at most, but holds 10001$/],
  [withGeometry({ ...FIELD, rows: 3 }), /heights must hold rows × columns = 6 numbers, but holds 4$/],
  [withGeometry({ ...FIELD, rows: 1 }), /rows must be a whole number from 2/],
  [withGeometry(FIELD, { size: [1, -1, 1] }), /^in collider 1, size.* must not be negative/],
  [withGeometry(TRIANGLE, { geometry: 1 }), /^in collider 1, geometry is 1, but there is no geometries\[1\]$/],
  [withGeometry(TRIANGLE, { type: 'convex' }), /type is "convex", but geometries\[0\] has type "mesh"$/],
  [
    withGeometry({ ...FIELD, holes: [0, 1] }),
    /holes must hold \(rows − 1\) × \(columns − 1\) = 1 numbers, but holds 2$/,
  ],
  [withGeometry({ ...BLOCKS, cells: [1] }), /cells must hold 2 × 1 × 1 = 2 numbers, but holds 1$/],
  [withGeometry({ ...BLOCKS, cells: [1, 256] }), /cells\[1\] must be a whole number from 0 to 255, but is 256$/],
  [withGeometry(BLOCKS, { cellSize: 0 }), /^in collider 1, cellSize must be greater than zero/],
  [withGeometry({ type: 'compound', parts: [] }), /parts must be a list of 1 to 1000 parts/],
  [withGeometry({ type: 'compound', parts: [BALL, { type: 'ray' }] }), /in parts\[1\], type must be one of "sphere"/],
  [
    withGeometry({ type: 'compound', parts: [{ ...BALL, radius: -1 }] }),
    /^in collider 1, .*radius must not be negative/,
  ],
  [withGeometry({ type: 'lines', vertices: [0, 0, 0] }), /^in collider 1, .*vertices/],
  [withGeometry({ ...SKIN, frames: 7 }), /^in geometries\[0\], poses must have/],
  [withGeometry({ ...SKIN, boneNames: [] }), /^in geometries\[0\], poses must have/],
  [withGeometry(TRIANGLE, { solid: true }), /^in collider 1, .*solid/],
  [withBall({ oneWay: [0, 0, 0] }), /oneWay must not have a length of zero/],
  [withBall({ pickSide: 'top' }), /pickSide must be one of "both"/],
  [withBall({ rounding: 1 }), /"rounding" is not a field/],
  [withGeometry(flatField(709), { size: [1, 1, 1] }), /1,002,528 triangles, and the limit is 1,000,000$/],
  [withGeometry(flatField(101), { size: [1, 1, 1] }, 251), /5,020,000 triangles with every copy counted/],
  [file({ colliders: undefined }), /^colliders is missing$/],
  [file({ colliders: {} }), /^colliders must be a list, but is an object$/],
  [file({ colliders: Array(1001).fill(BALL) }), /^colliders must be a list of 1000 at most, but is a list of 1001$/],
  [file({ camera: { position: [1, 2, 3], target: [1, 2, 3] } }), /^camera.position must be apart from the target/],
  [
    file({ camera: { position: [1, 2, 3], target: [0, 0, 0], projection: 'fisheye' } }),
    /^camera.projection must be one of/,
  ],
  [file({ colliders: [null] }), /^in collider 1, it must be an object, but is null$/],
  [withBall({ type: 'torus' }), /^in collider 2, type must be one of "sphere", .* but is "torus"$/],
  [withBall({ name: 'Moon', radius: undefined }), /^in collider 2 \("Moon"\), radius is missing$/],
  [withBall({ radius: '1' }), /radius must be a number, but is "1"$/],
  [withBall({ postion: [0, 0, 0] }), /"postion" is not a field/],
  [withBall({ size: [1, 1, 1] }), /"size" is not a field/],
  [withBall({ position: [0, 0] }), /position must be a list of 3 numbers, but is a list of 2$/],
  [withBall({ position: [0, null, 0] }), /position\[1\] must be a number, but is null$/],
  [withBall({ radius: 7 }).replace('7', '1e999'), /radius must be between -1e9 and 1e9, but is Infinity$/],
  [withBall({ rotation: [0, 0, 0, 0] }), /rotation must not have a length of zero$/],
  [withBall({ layers: 1.5 }), /layers must be a whole number/],
  [withBall({ static: 'yes' }), /static must be true or false, but is "yes"$/],
  [withBall({ name: 'n'.repeat(1e6) }), /^.{0,200}name must be 100 characters at most.{0,60}$/],
];

for (const [text, message] of REFUSALS) {
  test(`a file is refused with ${message}`, () => {
    assert.throws(
      () => parseScene(text),
      (error) => error instanceof Problem && assert.match(error.message, message) === undefined,
    );
  });
}

test('the fullest scene that the editor can make is within the limits of a file', () => {
  const long = -123456.78901234567;
  const [triple, rotation] = [Array(3).fill(long), Array(4).fill(long)];
  const vectors = { start: triple, end: triple, position: triple, scale: triple, offset: triple };
  const record = { name: '\ufffd'.repeat(100), type: 'segment', ...vectors, rotation, offsetRotation: rotation };
  const scene = parseScene(file({ colliders: Array(1000).fill(record) }));
  assert.ok(Buffer.byteLength(writeScene(scene)) < 2_000_000);
  // A million triangles must fit in what is left of 80 MB.
  assert.ok(writeScene(sceneOf(looseMesh(50_000))).length < 50_000 * 65);
  const document = new SceneDocument();
  document.begin(scene);
  assert.throws(() => document.add(scene.entries[0]), /1000 colliders at most/);
  assert.equal(document.canUndo, false);
});

test("the manual's example opens", () => {
  const manual = readFileSync(new URL('../../docs/playground.md', import.meta.url), 'utf8');
  const names = parseScene(manual.match(/```json(.+?)```/s)[1]).entries.map(({ name }) => name);
  assert.deepEqual(names, ['Floor', 'Moon', 'Ramp']);
});
