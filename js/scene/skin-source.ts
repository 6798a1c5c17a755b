// Turns a geometry that has bones or morph targets into a `skin`. Every copy of a model shares one.

import { createGeometry, type Placed } from 'sweepcast/slim';
import { atFaceIndices, checkCoordinates } from './fit.js';
import { ShapeSource } from './shape-source.js';
import type { TriangleRange, Triangles } from './triangles.js';

/** What moves the vertices of some triangles, in their order: 3 offsets for each morph target, 4 joints and 4 weights. */
export interface Rig {
  morphs: Float32Array[];
  bones?: { joints: Float32Array; weights: Float32Array };
}

/** Its `'mesh'` is a skin, in the rest pose. */
export class SkinSource extends ShapeSource {
  readonly #readRig: (triangles: Triangles) => Rig;
  /** One more than the highest joint that has a weight. Both counts are known once the shape has been built. */
  boneCount = 0;
  morphCount = 0;

  constructor(ranges: TriangleRange[], readTriangles: () => Triangles, readRig: (triangles: Triangles) => Rig) {
    super(ranges, readTriangles);
    this.#readRig = readRig;
  }

  protected override build(): Placed {
    const triangles = this.readTriangles();
    const { vertices, clockwise } = triangles;
    checkCoordinates(vertices);
    const { morphs, bones } = this.#readRig(triangles);
    // An exporter may leave any number, even −1, in a joint that has no weight.
    const joints = bones?.joints.map((joint, at) => (bones.weights[at] === 0 ? 0 : joint));
    this.boneCount = joints ? joints.reduce((highest, joint) => Math.max(highest, joint), 0) + 1 : 0;
    this.morphCount = morphs.length;
    const indices = atFaceIndices(triangles.indices, this.ranges);
    const skin = { type: 'skin', vertices, indices, clockwise, morphs, joints, weights: bones?.weights } as const;
    return { type: 'geometry', geometry: createGeometry(skin) };
  }
}
