import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { importPlayground } from '../support/playground-source.mjs';

const { parseScene, writeScene, Problem, SceneDocument } = await importPlayground(
  '/src/scene-file/format.ts',
  '/src/scene-file/problem.ts',
  '/src/editor/document.ts',
);

const BALL = { type: 'sphere', radius: 1 };
const file = (rest) => JSON.stringify({ format: 'sweepcast-scene', version: 1, colliders: [], ...rest });
const withBall = (changes) => file({ colliders: [BALL, { ...BALL, ...changes }] });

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
    },
  ]);
});

test('the checked-in scene is written back as it was read', () => {
  const text = readFileSync(new URL('../scenes/version-1.json', import.meta.url), 'utf8');
  assert.deepEqual(JSON.parse(writeScene(parseScene(text))), JSON.parse(text));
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
  [file({ version: 0 }), /^version must be 1, but is 0$/],
  [file({ version: 2, meshes: [] }), /^it has version 2, and this playground reads up to version 1/],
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
  const document = new SceneDocument(scene);
  assert.throws(() => document.add(scene.entries[0]), /1000 colliders at most/);
  assert.equal(document.canUndo, false);
});

test("the manual's example opens", () => {
  const manual = readFileSync(new URL('../../docs/playground.md', import.meta.url), 'utf8');
  const names = parseScene(manual.match(/```json(.+?)```/s)[1]).entries.map(({ name }) => name);
  assert.deepEqual(names, ['Floor', 'Moon']);
});
