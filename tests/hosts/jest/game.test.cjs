// A user's test file, which ../jest.test.mjs runs under Jest. Jest gives it globals of its own, such as Float32Array.

const { createGeometry, init, SweepcastError, World } = require('sweepcast');
const slim = require('sweepcast/slim');
const { cameraOf, SceneColliders } = require('sweepcast/three');
const { BoxGeometry, InstancedMesh, Matrix4, PerspectiveCamera } = require('three');
const { readFileSync } = require('node:fs');
const { runInNewContext } = require('node:vm');

const REALMS = { "the test's realm": globalThis, 'another realm': runInNewContext('this') };

describe('sweepcast/slim', () => {
  test("loads from a Buffer, which comes from Node's own realm", async () => {
    let isolated;
    jest.isolateModules(() => {
      isolated = require('sweepcast/slim');
    });
    await isolated.init(readFileSync(require.resolve('sweepcast/sweepcast.wasm')));
    expect(new isolated.World().add({ type: 'sphere', radius: 1 })).toBe(1);
  });
});

describe('sweepcast', () => {
  beforeAll(() => init());

  test('has the World of sweepcast/slim', () => {
    expect(World).toBe(slim.World);
  });

  describe.each(Object.entries(REALMS))('with typed arrays from %s', (_, realm) => {
    test('setTransforms moves colliders into contact', () => {
      const world = new World();
      const ids = [0, 10].map((x) => world.add({ type: 'sphere', radius: 1, position: [x, 0, 0] }));
      world.setTransforms(realm.Uint32Array.from(ids), realm.Float32Array.of(4, 0, 0, 5, 0, 0));
      expect(world.step().began).toEqual(Uint32Array.from(ids));
      expect(world.getPosition(ids[1])).toEqual({ x: 5, y: 0, z: 0 });
    });

    test('a ray hits a mesh', () => {
      const world = new World();
      const vertices = realm.Float32Array.of(-1, 0, 1, 1, 0, 1, 0, 0, -1);
      const geometry = createGeometry({ type: 'mesh', vertices, indices: realm.Uint32Array.of(0, 1, 2) });
      const id = world.add({ type: 'geometry', geometry });
      expect(world.raycast([0, 3, 0], [0, -1, 0])).toMatchObject({ id, distance: 3 });
      expect([...world.raycastMany(realm.Float32Array.of(0, 2, 0, 0, -1, 0)).distances]).toEqual([2]);
    });
  });

  test('an error says which value was refused', () => {
    const add = () => new World().add({ type: 'sphere', radius: -1 });
    expect(add).toThrow(SweepcastError);
    expect(add).toThrow('radius must not be negative');
  });

  test('sweepcast/three follows and picks an instance', () => {
    const world = new World();
    const colliders = new SceneColliders(world);
    const crates = new InstancedMesh(new BoxGeometry(), undefined, 2);
    crates.setMatrixAt(0, new Matrix4().makeTranslation(5, 0, -5));
    colliders.add(crates);
    crates.setMatrixAt(1, new Matrix4().makeTranslation(0, 0, -5));
    crates.instanceMatrix.needsUpdate = true;
    colliders.sync();
    const hit = world.pick(52, 51, { ...cameraOf(new PerspectiveCamera()), viewport: { width: 100, height: 100 } });
    expect(colliders.resolve(hit.id).instanceId).toBe(1);
    expect(hit.point.z).toBeCloseTo(-4.5);
  });
});
