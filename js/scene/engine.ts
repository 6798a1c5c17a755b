// What an engine's adapter supplies: how to walk its scene graph, and how to read a mesh. The rest is shared.

import type { Picking } from './picking.js';
import type { ShapeSource } from './shape-source.js';
import type { SkinPose } from './skin-pose.js';
import type { SkinSource } from './skin-source.js';
import type { ColliderTemplate } from './template.js';

/** The bits of a node's status. Each takes the node's ancestors into account. */
export const IN_SCENE = 1;
/** It is not part of a coarser level of detail. */
export const FINEST = 2;
export const ENABLED = 4;
export const VISIBLE = 8;
export const PICKABLE = 16;

/** `Node` is anything that can be a root, and `Mesh` is a node that may have triangles. */
export interface Engine<Node extends object, Mesh extends Node> {
  /** Starts a pass over the scene, in which an ancestor's matrix is updated at most once. */
  beginPass(): void;
  /** Visits a root and its descendants. */
  forEachNode(root: Node, visit: (node: Node) => void): void;
  parentOf(node: Node): Node | null;
  isMesh(node: Node): node is Mesh;
  /** Whether a walk from `root` leaves a mesh out, since a finer level of detail stands for it. */
  isCoarse(mesh: Mesh, root: Node): boolean;
  /** Whether only picks are to meet a mesh, unless it is described otherwise. */
  isPickOnly?(mesh: Mesh): boolean;
  isDisposed(node: Node): boolean;
  /** How an error names a node. */
  labelOf(node: Node): string;
  follow(node: Node): Followed;
  /** A sync passes in what it last read, whose shapes are kept unless the engine says that the geometry has changed. */
  read(mesh: Mesh, shape: ColliderTemplate['shape'], previous?: DrawnMesh): DrawnMesh;
}

/** A node's place in the world. Neither member may allocate in a frame where nothing has changed. */
export interface Followed {
  /** Updates the world matrix as the renderer would, and returns the status. */
  update(): number;
  readonly matrix: ArrayLike<number>;
}

/** What a mesh drew at one moment, as a list of instances. A mesh without instances has one, at index 0. */
export interface DrawnMesh extends Followed {
  readonly source: ShapeSource;
  readonly picking: Picking;
  /** One more than the highest index of an instance. */
  readonly length: number;
  /** Whether the mesh still draws this. Matrices and poses are not compared. */
  isCurrent(): boolean;
  /** Visits the instances in ascending order. */
  forEachInstance(visit: InstanceVisitor): void;
  /** The instances' matrices as they are now, relative to the mesh. Undefined for a mesh without instances. */
  instanceMatrices(): Float32Array | undefined;
  /** The instances' matrices are not read again while this stays the same. Without one, every sync reads them. */
  instanceVersion(): number | undefined;
  /** Only a mesh whose source may be a skin has this. */
  createPose?(source: SkinSource): SkinPose;
}

export type InstanceVisitor = (index: number, source: ShapeSource, isVisible: boolean) => void;

export type AnyEngine<Node extends object> = Engine<Node, Node>;

export function meshesIn<Node extends object, Mesh extends Node>(engine: Engine<Node, Mesh>, root: Node): Mesh[] {
  const meshes: Mesh[] = [];
  engine.forEachNode(root, (node) => engine.isMesh(node) && meshes.push(node));
  return meshes;
}

export function isUnder<Node extends object>(engine: AnyEngine<Node>, node: Node | null, root: Node): boolean {
  return node !== null && (node === root || isUnder(engine, engine.parentOf(node), root));
}
