// The built-in character: a skeleton, tubes of rings that its bones move, and a walk cycle. It faces +z.

import { Euler, Matrix4 } from 'three';
import type { Triple } from '../colliders/shape-kind.ts';
import { poseAt, posedVertices, type SkinData } from '../colliders/skin-data.ts';

const SIDES = 8;
const FRAMES = 32;
const CYCLE_SECONDS = 1;

interface Bone {
  name: string;
  parent?: string;
  /** The point that it turns about, at rest. */
  joint: Triple;
  /** Its angles about x, y and z, at a phase of the cycle in radians. */
  turn(phase: number): Triple;
}

/** A level ellipse. Two bones share a ring equally, so that the joint between them bends smoothly. */
type Ring = [y: number, halfWidth: number, halfDepth: number, z: number, bone: string, otherBone?: string];

/** Its rings go upwards, and are centred on `x`. */
interface Tube {
  x: number;
  rings: Ring[];
}

const { sin, cos, max } = Math;

const TRUNK_BONES: Bone[] = [
  { name: 'Hips', joint: [0, 0.95, 0], turn: (phase) => [0, -0.1 * sin(phase), 0] },
  { name: 'Spine', parent: 'Hips', joint: [0, 1.05, 0], turn: (phase) => [0.06, 0.1 * sin(phase), 0] },
  { name: 'Chest', parent: 'Spine', joint: [0, 1.22, 0], turn: (phase) => [0.03, 0.14 * sin(phase), 0] },
  { name: 'Neck', parent: 'Chest', joint: [0, 1.48, 0], turn: (phase) => [-0.03, -0.07 * sin(phase), 0] },
  { name: 'Head', parent: 'Neck', joint: [0, 1.56, 0], turn: (phase) => [-0.04, -0.07 * sin(phase), 0] },
];

const TRUNK: Tube = {
  x: 0,
  rings: [
    [0.84, 0.11, 0.08, 0, 'Hips'],
    [0.94, 0.18, 0.125, -0.005, 'Hips'],
    [1.05, 0.155, 0.11, 0, 'Hips', 'Spine'],
    [1.13, 0.15, 0.11, 0.005, 'Spine'],
    [1.22, 0.175, 0.125, 0.01, 'Spine', 'Chest'],
    [1.37, 0.215, 0.135, 0.01, 'Chest'],
    [1.46, 0.19, 0.095, 0, 'Chest'],
    [1.5, 0.06, 0.06, 0, 'Neck'],
    [1.545, 0.055, 0.058, 0.005, 'Neck'],
    [1.56, 0.085, 0.1, 0.025, 'Head'],
    [1.65, 0.118, 0.13, 0.02, 'Head'],
    [1.74, 0.11, 0.122, 0.015, 'Head'],
    [1.8, 0.055, 0.065, 0.01, 'Head'],
  ],
};

/** An arm and a leg. `sign` is that of their x, and the two sides are half a cycle apart. */
function limbs(side: string, sign: number): { bones: Bone[]; tubes: Tube[] } {
  const parts = ['upper arm', 'forearm', 'hand', 'thigh', 'shin', 'foot'];
  const [arm, forearm, hand, thigh, shin, foot] = parts.map((part) => `${side} ${part}`);
  const [armX, legX] = [0.245 * sign, 0.095 * sign];
  // These run from -1 to 1: how far ahead the leg is, and how fast it is coming forwards.
  const ahead = (phase: number) => sign * sin(phase);
  const swing = (phase: number) => sign * cos(phase + 0.45);
  const bones: Bone[] = [
    { name: arm, parent: 'Chest', joint: [armX, 1.42, 0], turn: (at) => [0.55 * ahead(at), 0, 0.1 * sign] },
    { name: forearm, parent: arm, joint: [armX, 1.15, 0], turn: (at) => [0.35 * ahead(at) - 0.6, 0, 0] },
    { name: hand, parent: forearm, joint: [armX, 0.91, 0], turn: (at) => [0.15 * ahead(at), 0, 0] },
    { name: thigh, parent: 'Hips', joint: [legX, 0.92, 0], turn: (at) => [-0.45 * ahead(at) - 0.14, 0, 0] },
    { name: shin, parent: thigh, joint: [legX, 0.5, 0], turn: (at) => [0.14 + max(swing(at), 0) ** 2, 0, 0] },
    { name: foot, parent: shin, joint: [legX, 0.09, 0], turn: (at) => [0.12 * ahead(at), 0, 0] },
  ];
  const armRings: Ring[] = [
    [0.77, 0.02, 0.03, 0, hand],
    [0.85, 0.036, 0.056, 0, hand],
    [0.91, 0.034, 0.038, 0, hand, forearm],
    [1.06, 0.052, 0.055, 0, forearm],
    [1.15, 0.047, 0.05, 0, forearm, arm],
    [1.39, 0.068, 0.072, 0, arm],
    [1.465, 0.04, 0.05, 0, arm],
  ];
  const legRings: Ring[] = [
    [0, 0.058, 0.145, 0.06, foot],
    [0.05, 0.056, 0.135, 0.055, foot],
    [0.11, 0.046, 0.052, 0, foot, shin],
    [0.37, 0.068, 0.075, -0.01, shin],
    [0.5, 0.064, 0.068, 0.005, shin, thigh],
    [0.8, 0.092, 0.102, 0, thigh],
    [0.96, 0.07, 0.08, 0, thigh],
  ];
  const tubes = [
    { x: armX, rings: armRings },
    { x: legX, rings: legRings },
  ];
  return { bones, tubes };
}

export function humanoid(): SkinData {
  const sides = [limbs('Left', 1), limbs('Right', -1)];
  const bones = [...TRUNK_BONES, ...sides.flatMap(({ bones }) => bones)];
  const boneNames = bones.map(({ name }) => name);
  const phases = Array.from({ length: FRAMES }, (_, frame) => (2 * Math.PI * frame) / FRAMES);
  const data: SkinData = {
    type: 'skin',
    ...meshOf([TRUNK, ...sides.flatMap(({ tubes }) => tubes)], boneNames),
    morphs: new Float32Array(),
    boneNames,
    seconds: CYCLE_SECONDS,
    frames: FRAMES,
    poses: Float32Array.from(phases.flatMap((phase) => matricesAt(bones, phase))),
    morphWeights: new Float32Array(),
  };
  standOnGround(data);
  return data;
}

function meshOf(tubes: Tube[], boneNames: string[]): Pick<SkinData, 'vertices' | 'indices' | 'joints' | 'weights'> {
  const [vertices, indices, joints, weights]: number[][] = [[], [], [], []];
  for (const { x, rings } of tubes) {
    const first = vertices.length / 3;
    for (const [y, halfWidth, halfDepth, z, bone, otherBone] of rings) {
      for (let side = 0; side < SIDES; side++) {
        const angle = (2 * Math.PI * side) / SIDES;
        vertices.push(x + halfWidth * sin(angle), y, z + halfDepth * cos(angle));
        joints.push(boneNames.indexOf(bone), boneNames.indexOf(otherBone ?? bone), 0, 0);
        weights.push(0.5, 0.5, 0, 0);
      }
    }
    indices.push(...tubeIndices(rings.length).map((index) => first + index));
  }
  return {
    vertices: Float32Array.from(vertices),
    indices: Uint32Array.from(indices),
    joints: Uint16Array.from(joints),
    weights: Float32Array.from(weights),
  };
}

/** A band between each two rings, and a fan across each end. */
function tubeIndices(rings: number): number[] {
  const indices = [];
  const top = (rings - 1) * SIDES;
  for (let at = 0; at < top; at++) {
    const next = at - (at % SIDES) + ((at + 1) % SIDES);
    indices.push(at, next, next + SIDES, at, next + SIDES, at + SIDES);
  }
  for (let side = 2; side < SIDES; side++) indices.push(0, side, side - 1, top, top + side - 1, top + side);
  return indices;
}

/** Parents come before their children. */
function matricesAt(bones: Bone[], phase: number): number[] {
  const matrices = new Map<string | undefined, Matrix4>();
  for (const { name, parent, joint, turn } of bones) {
    const toJoint = new Matrix4().makeTranslation(...joint);
    const turned = new Matrix4().makeRotationFromEuler(new Euler(...turn(phase)));
    const local = toJoint.clone().multiply(turned).multiply(toJoint.invert());
    matrices.set(name, local.premultiply(matrices.get(parent) ?? new Matrix4()));
  }
  return [...matrices.values()].flatMap(({ elements }) => elements);
}

/** Lowers each frame until a foot touches the ground, which gives the walk its bob. */
function standOnGround(data: SkinData): void {
  const frameLength = data.poses.length / FRAMES;
  for (let frame = 0; frame < FRAMES; frame++) {
    const posed = posedVertices(data, poseAt(data, (CYCLE_SECONDS * frame) / FRAMES));
    const lowest = Math.min(...posed.filter((_, at) => at % 3 === 1));
    for (let at = 13; at < frameLength; at += 16) data.poses[frame * frameLength + at] -= lowest;
  }
}
