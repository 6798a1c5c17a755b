// The packed package's types, under the settings that projects use. No library's own types are skipped.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { packageCommand } from '../../scripts/lib/shell.mjs';
import { Project } from '../support/project.mjs';

const project = new Project().install();
after(() => project.remove());

const CORE = `import { type Hit, World } from 'sweepcast';
  import { init, World as SlimWorld } from 'sweepcast/slim';
  import source from 'sweepcast/sweepcast.wasm';
  export const loading: Promise<void> = init(source);
  const world: SlimWorld<string> = new World<string>();
  export const name: string | undefined = world.data(world.add({ type: 'sphere', radius: 1, data: 'ball' }));
  export const hit: Hit | null = world.raycast([0, 0, 0], { x: 0, y: 1, z: 0 });
  // @ts-expect-error A box has no radius.
  world.add({ type: 'box', radius: 1 });`;

const THREE = `import { World } from 'sweepcast';
  import { cameraOf, SceneColliders } from 'sweepcast/three';
  import { PerspectiveCamera, Scene } from 'three';
  const world = new World();
  export const ids: number[] = new SceneColliders(world).add(new Scene());
  world.pick(0, 0, { ...cameraOf(new PerspectiveCamera()), viewport: { width: 1, height: 1 } });
  // @ts-expect-error A scene is no camera.
  cameraOf(new Scene());`;

function assertCompiles(file, source, options) {
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: false, types: [], ...options };
  project.write({ [file]: source, 'tsconfig.json': JSON.stringify({ compilerOptions, files: [file] }) });
  assert.equal(project.node(packageCommand('typescript', 'tsc')), '');
}

const SETTINGS = {
  'an ES module for Node': ['main.mts', { module: 'nodenext' }],
  'CommonJS for Node': ['main.cts', { module: 'nodenext' }],
  'CommonJS under node16': ['main.cts', { module: 'node16' }],
  'a bundler': ['main.ts', { module: 'esnext', moduleResolution: 'bundler' }],
};

for (const [name, [file, options]] of Object.entries(SETTINGS)) {
  test(`in ${name}, they need neither the DOM's types, nor Node's, nor three's`, () => {
    assertCompiles(file, CORE, { ...options, lib: ['es2022'] });
  });
}

test("those of sweepcast/three take three's objects and the main entry's World", () => {
  project.borrow('three', '@types/three');
  assertCompiles('main.mts', THREE, { module: 'nodenext', lib: ['esnext', 'dom'] });
});

const REACT = `import { Collider, Collisions, useWorld } from 'sweepcast/react';
  export const name = (): string | undefined => useWorld<string>().data(1);
  export const tree = <Collisions>
    <Collider sensor data="zone" onEnter={({ other }) => other.data?.length}><mesh /></Collider>
    <Collider type="box" position={[1, 2, 3]}><mesh /></Collider>
    <Collider type="capsule" radius={1} length={2} />
    {/* @ts-expect-error A capsule cannot be fitted. */}
    <Collider type="capsule" />
    {/* @ts-expect-error A box has no radius. */}
    <Collider type="box" radius={1} />
  </Collisions>;`;

const BABYLON = `import type { Scene } from '@babylonjs/core/scene.js';
  import { World } from 'sweepcast';
  import { cameraOf, SceneColliders } from 'sweepcast/babylon';
  declare const scene: Scene;
  const world = new World();
  export const ids: number[] = new SceneColliders(world, { watch: true }).add(scene, (mesh) => mesh.isPickable && {});
  world.pickEvent(new MouseEvent('click'), document.createElement('canvas'), cameraOf(scene.cameras[0]));
  // @ts-expect-error A scene is no camera.
  cameraOf(scene);`;

test('those of sweepcast/react and sweepcast/babylon check props and arguments', () => {
  project.borrow('@babylonjs/core', '@react-three/fiber', '@types/react');
  // These engines' own types are not ours to check.
  const options = { ...SETTINGS['a bundler'][1], jsx: 'react-jsx', lib: ['esnext', 'dom'], skipLibCheck: true };
  assertCompiles('main.tsx', REACT, options);
  assertCompiles('main.ts', BABYLON, options);
});
