// Reduces a glTF to the visible triangles of its default scene and the channels that move them, and checks the rules that
// hold between its parts.

import { Problem } from '../scene-file/problem.ts';
import { damage } from './damage.ts';
import { COMPONENTS } from './gltf-accessors.ts';
import { type Clip, DRACO, type Gltf } from './gltf-schema.ts';

/** three.js walks a scene by recursion. */
const DEEPEST_NESTING = 1000;
/** The modes below this are points and lines. */
const TRIANGLES = 4;

/** Changes `gltf`, and returns the JSON for GLTFLoader. */
export function pruned(gltf: Gltf, clip: Clip | undefined): object {
  const scene = gltf.scenes[gltf.scene];
  for (const index of gltf.meshes.keys()) pruneMesh(gltf, index);
  for (const index of gltf.skins.keys()) checkSkin(gltf, index);
  const inScene = pruneNodes(gltf, new Set(scene.nodes));
  const animations = clip ? [{ ...clip, channels: channelsOf(gltf, clip, inScene) }] : [];
  return { ...gltf, asset: { version: '2.0' }, extensionsUsed: [DRACO], scene: 0, scenes: [scene], animations };
}

function pruneMesh({ meshes, accessors }: Gltf, index: number): void {
  const mesh = meshes[index];
  mesh.primitives = mesh.primitives.filter(({ mode, attributes: { POSITION }, indices = POSITION }) => {
    return mode >= TRIANGLES && POSITION !== undefined && accessors[indices as number].count >= 3;
  });
  for (const { attributes, targets } of mesh.primitives) {
    const positions = accessors[attributes.POSITION as number];
    // For a target that moves no vertex, the loader would take the positions themselves as its offsets.
    for (const target of targets)
      target.POSITION ??= accessors.push({ ...positions, bufferView: undefined, sparse: undefined }) - 1;
    const others = [attributes, ...targets].flatMap((set) => Object.values(set));
    if (others.some((other) => accessors[other as number].count !== positions.count)) {
      throw damage(`the attributes of meshes[${index}] differ in their numbers of vertices`);
    }
    if (targets.length !== mesh.primitives[0].targets.length) {
      throw damage(`the primitives of meshes[${index}] differ in their numbers of morph targets`);
    }
  }
}

function checkSkin({ skins, accessors }: Gltf, index: number): void {
  const { joints, inverseBindMatrices } = skins[index];
  if (inverseBindMatrices === undefined || accessors[inverseBindMatrices].count >= joints.length) return;
  throw damage(`skins[${index}] has fewer inverse bind matrices than joints`);
}

/** Returns the nodes that are in the scene. */
function pruneNodes(gltf: Gltf, roots: Set<number>): Set<number> {
  const { nodes } = gltf;
  const parents = parentsOf(gltf);
  const inScene = new Set<number>();
  for (const [index, node] of nodes.entries()) {
    const line = ancestry(index, parents);
    if (line.some((member) => roots.has(member))) inScene.add(index);
    // A hidden node stays, since it may be the joint of a visible skin.
    if (line.some((member) => nodes[member].extensions?.KHR_node_visibility?.visible === false)) node.mesh = undefined;
    if (node.mesh !== undefined && gltf.meshes[node.mesh].primitives.length === 0) node.mesh = undefined;
    if (morphTargetCount(gltf, index) === 0) node.weights = undefined;
    node.name ||= `Node ${index}`;
  }
  return inScene;
}

function parentsOf({ nodes }: Gltf): Map<number, number> {
  const parents = new Map<number, number>();
  for (const [parent, { children }] of nodes.entries()) {
    for (const child of children) {
      if ((parents.get(child) ?? parent) !== parent) throw damage(`nodes[${child}] has more than one parent`);
      parents.set(child, parent);
    }
  }
  return parents;
}

/** A node, its parent, and so on. */
function ancestry(node: number, parents: Map<number, number>): number[] {
  const line = [node];
  for (let above = parents.get(node); above !== undefined; above = parents.get(above)) {
    if (line.push(above) <= DEEPEST_NESTING) continue;
    if (line.indexOf(above) < DEEPEST_NESTING) throw damage(`nodes[${above}] is its own ancestor`);
    throw new Problem(`its nodes are nested more than ${DEEPEST_NESTING} deep`);
  }
  return line;
}

function morphTargetCount({ nodes, meshes }: Gltf, node: number): number {
  const { mesh } = nodes[node];
  return mesh === undefined ? 0 : (meshes[mesh].primitives.at(0)?.targets.length ?? 0);
}

function channelsOf(gltf: Gltf, { channels, samplers }: Clip, inScene: Set<number>): Clip['channels'] {
  return channels.filter(({ sampler, target: { node, path } }, index) => {
    if (node === undefined || !inScene.has(node)) return false;
    const widths = new Map(
      Object.entries({ translation: 3, rotation: 4, scale: 3, weights: morphTargetCount(gltf, node) }),
    );
    const width = widths.get(path);
    if (!width) return false;
    if (!samplers[sampler]) throw damage(`channel ${index} of its animation has no sampler`);
    const { input, output, interpolation } = samplers[sampler];
    const [times, values] = [gltf.accessors[input], gltf.accessors[output]];
    // A spline has two tangents beside each value.
    const needed = times.count * width * (interpolation === 'CUBICSPLINE' ? 3 : 1);
    if (needed > 0 && values.count * COMPONENTS[values.type] === needed) return true;
    throw damage(`channel ${index} of its animation does not have one value for each of its times`);
  });
}
