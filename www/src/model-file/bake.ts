// Plays a clip with three.js's mixer, and records it as a skin.

import { type AnimationClip, AnimationMixer, Matrix4, type Mesh, type Object3D, PropertyBinding } from 'three';
import { problemOfSkin, type SkinData } from '../colliders/skin-data.ts';
import { Problem } from '../scene-file/problem.ts';
import { meshesIn } from './gltf-scene.ts';
import { frameCount } from './limits.ts';
import { MergedMeshes, type MorphTrack } from './merge.ts';
import { Rigs } from './rigs.ts';

/** The bone of the meshes that no node moves. */
const ROOT_NAME = 'Root';

/** Undefined if the clip moves no triangle. It leaves the scene posed. */
export function bake(scene: Object3D, clip: AnimationClip): SkinData | undefined {
  const meshes = meshesIn(scene);
  if (!(clip.duration > 0) || meshes.length === 0) return undefined;
  scene.updateMatrixWorld();
  const merged = new MergedMeshes(meshes, new Rigs(nodesMovedBy(clip, scene)));
  const bones = [...merged.bones.keys()];
  const frames = frameCount(clip.duration, bones.length);
  const poses = new Float32Array(frames * bones.length * 16);
  const tracks = meshes.flatMap(morphTracksOf);

  const mixer = new AnimationMixer(scene);
  mixer.clipAction(clip).play();
  const matrix = new Matrix4();
  for (let frame = 0; frame < frames; frame++) {
    mixer.setTime((clip.duration * frame) / frames);
    scene.updateMatrixWorld();
    for (const [index, { node, fromRest }] of bones.entries()) {
      matrix.multiplyMatrices(node.matrixWorld, fromRest).toArray(poses, 16 * (frame * bones.length + index));
    }
    for (const { mesh, target, weights } of tracks) weights.push(mesh.morphTargetInfluences?.[target] ?? 0);
  }

  const boneNames = bones.map(({ node }): string => node.userData.name ?? ROOT_NAME);
  const morphs = merged.mergeMorphs(tracks, frames);
  const skin: SkinData = {
    type: 'skin',
    ...merged.arrays,
    ...morphs,
    boneNames,
    seconds: clip.duration,
    frames,
    poses,
  };
  const problem = problemOfSkin(skin);
  if (problem) throw new Problem(`its animation is damaged (${problem})`);
  const isMoving = skin.morphs.length > 0 || poses.some((value, at) => value !== poses[at % (16 * bones.length)]);
  return isMoving ? skin : undefined;
}

function nodesMovedBy({ tracks }: AnimationClip, scene: Object3D): Set<Object3D> {
  const names = new Set(tracks.map(({ name }) => PropertyBinding.parseTrackName(name).nodeName));
  const nodes = new Set<Object3D>();
  scene.traverse((node) => names.has(node.uuid) && nodes.add(node));
  return nodes;
}

function morphTracksOf(mesh: Mesh): MorphTrack[] {
  return (mesh.geometry.morphAttributes.position ?? []).map((_, target) => ({ mesh, target, weights: [] }));
}
