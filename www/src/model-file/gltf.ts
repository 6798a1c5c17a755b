// three.js's GLTFLoader, kept to the triangles and off the network.

import { trianglesOf } from 'sweepcast/three';
import { InstancedMesh, Mesh, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { SkinData } from '../colliders/skin-data.ts';
import { Problem } from '../scene-file/problem.ts';
import { bake } from './bake.ts';
import { type BufferDefinition, bytesOf } from './gltf-buffers.ts';
import { checkTriangleCount } from './limits.ts';
import type { ModelOptions } from './model.ts';

const DRACO = 'KHR_draco_mesh_compression';
const GLB_HEADER_BYTES = 12;

/** The parts of a glTF's JSON that are read or changed here. */
interface Json {
  scenes?: unknown[];
  animations?: { name?: string }[];
  buffers: BufferDefinition[];
  meshes?: { primitives: { material?: number; extensions?: object }[] }[];
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

/** Nine numbers for each triangle of the default scene, or else of the first. */
export async function readGltf(
  bytes: ArrayBuffer,
  companions: File[],
  options: ModelOptions,
): Promise<{ corners: Float32Array; skin?: SkinData }> {
  checkStart(bytes);
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => trianglesOnly(parser, companions, options));
  try {
    const {
      scene,
      animations: [clip],
    } = await loader.parseAsync(bytes, '');
    checkTriangleCount(triangleCount(scene));
    return { corners: trianglesOf(scene), skin: clip && bake(scene, clip) };
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(explained(error as Error));
  }
}

/** Counted before they are read, since a small file can ask for more copies than would fit in memory. */
function triangleCount(root: Object3D): number {
  let total = 0;
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const { index, attributes } = object.geometry;
    const corners = attributes.position ? (index ?? attributes.position).count : 0;
    total += Math.floor(corners / 3) * (object instanceof InstancedMesh ? object.count : 1);
  });
  return total;
}

/** The loader reads on past the end of a GLB that is cut short, and takes all else for JSON. */
function checkStart(bytes: ArrayBuffer): void {
  const start = new TextDecoder().decode(bytes.slice(0, 1024));
  if (start.startsWith('glTF')) {
    const isWhole = bytes.byteLength >= GLB_HEADER_BYTES && new DataView(bytes).getUint32(8, true) <= bytes.byteLength;
    if (!isWhole) throw new Problem('it is cut short');
  } else if (!/^\s*(\{|$)/.test(start)) {
    throw new Problem('it is not glTF, which is a GLB or JSON in UTF-8. Check its extension');
  }
}

function trianglesOnly(
  parser: GLTFParser,
  companions: File[],
  { animated, clipWords = [] }: ModelOptions,
): GLTFLoaderPlugin {
  const json: Json = parser.json;
  if (json.extensionsRequired?.includes(DRACO)) {
    throw new Problem('it uses Draco compression. Export it again without, or with meshopt compression');
  }
  if (!json.scenes?.length) throw new Problem('it has no scene, and so no triangles');
  // Where Draco is not required, the file has plain triangles too.
  json.extensionsUsed = json.extensionsUsed?.filter((name) => name !== DRACO);
  const clips = animated ? (json.animations ?? []) : [];
  const named = clipWords.flatMap((word) => clips.filter(({ name = '' }) => name.toLowerCase().includes(word)));
  json.animations = [...named, ...clips].slice(0, 1);
  // The loader asks for an image only on behalf of a material.
  for (const primitive of json.meshes?.flatMap(({ primitives }) => primitives) ?? []) {
    primitive.material = undefined;
    primitive.extensions = undefined;
  }
  const loadOwnChunk = parser.loadBuffer.bind(parser);
  parser.loadBuffer = (index) => bytesOf(json.buffers[index], companions, () => loadOwnChunk(0));
  return { name: 'triangles-only' };
}

function explained({ name, message }: Error): string {
  if (name === 'SyntaxError') return `it is cut short, or is not valid JSON. ${message}`;
  if (/Unsupported asset|Legacy binary/.test(message)) return 'it is not glTF 2.0';
  return `it is damaged (${message.replace('THREE.GLTFLoader: ', '')})`;
}
