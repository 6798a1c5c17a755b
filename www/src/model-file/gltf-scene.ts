// three.js's GLTFLoader, given only checked JSON and kept off the network.

import { InstancedMesh, Mesh, type Object3D, SkinnedMesh } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { Problem, quote } from '../scene-file/problem.ts';
import { damage } from './damage.ts';
import { readAccessor } from './gltf-accessors.ts';
import { bytesOf } from './gltf-buffers.ts';
import type { Container } from './gltf-container.ts';
import { dracoLoader } from './gltf-draco.ts';
import { pruned } from './gltf-prune.ts';
import { clipOf, gltfOf } from './gltf-schema.ts';
import { checkTriangleCount } from './limits.ts';
import type { ModelOptions } from './model.ts';

/** The default scene, or else the first. With `animated`, it comes with one clip if the file has any. */
export async function loadScene(
  { json, binary }: Container,
  companions: File[],
  { animated, clipWords = [] }: ModelOptions,
): Promise<GLTF> {
  const text = JSON.stringify(pruned(gltfOf(json), animated ? clipOf(json, clipWords) : undefined));
  const loaded = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(dracoLoader as unknown as DRACOLoader)
    .register((parser) => ownReaders(parser, companions, binary))
    .parseAsync(text, '');
  const meshes = meshesIn(loaded.scene);
  // They are counted before they are read, since a small file can ask for more copies than would fit in memory.
  checkTriangleCount(meshes.reduce((sum, mesh) => sum + triangleCount(mesh), 0));
  for (const mesh of meshes) checkReferences(mesh);
  return loaded;
}

export function meshesIn(scene: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  scene.traverse((object) => object instanceof Mesh && meshes.push(object));
  return meshes;
}

function ownReaders(parser: GLTFParser, companions: File[], binary: ArrayBuffer | undefined): GLTFLoaderPlugin {
  const loadView = (index: number): Promise<ArrayBuffer> =>
    parser.getDependency('bufferView', index).catch((error) => {
      throw error instanceof Problem ? error : damage(`the meshopt data of bufferViews[${index}] cannot be decoded`);
    });
  parser.loadBuffer = (index) => bytesOf(parser.json.buffers[index], companions, binary);
  parser.loadAccessor = (index) => readAccessor(parser.json, index, loadView);
  // Tracks find their nodes by name, and the loader's names can clash. Nodes with no name are found by their uuid.
  parser.createUniqueName = () => '';
  return { name: 'own-readers' };
}

function triangleCount(mesh: Mesh): number {
  const { index, attributes } = mesh.geometry;
  return Math.floor((index ?? attributes.position).count / 3) * (mesh instanceof InstancedMesh ? mesh.count : 1);
}

function checkReferences(mesh: Mesh): void {
  const { index, attributes } = mesh.geometry;
  const { position, skinIndex, skinWeight } = attributes;
  const name = `the mesh of ${quote(mesh.userData.name ?? mesh.parent?.userData.name)}`;
  const vertex = index?.array.find((vertex) => vertex >= position.count);
  if (vertex !== undefined) throw damage(`${name} names vertex ${vertex}, but has only ${position.count}`);
  if (!(mesh instanceof SkinnedMesh && mesh.skeleton)) return;
  const { bones } = mesh.skeleton;
  for (const [slot, joint] of skinIndex.array.entries()) {
    // Some exporters leave any number in a slot that has no weight.
    if (skinWeight.array[slot] === 0) skinIndex.array[slot] = 0;
    else if (!bones[joint]) throw damage(`${name} names joint ${joint}, but its skin has only ${bones.length}`);
    else if (!(skinWeight.array[slot] > 0)) throw damage(`${name} has a joint weight of ${skinWeight.array[slot]}`);
  }
}
