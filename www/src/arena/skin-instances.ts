// Draws hundreds of copies of one skin in one call, each in its own pose. three.js instances morph targets but not
// bones, so the bones' matrices go in a texture that a few added lines of the vertex shader read.

import {
  type BufferGeometry,
  DataTexture,
  DynamicDrawUsage,
  FloatType,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  RGBAFormat,
  Vector2,
} from 'three';
import { poseAt, type SkinPose } from '../colliders/skin-data.ts';
import { palette } from '../stage/palette.ts';
import type { Recording } from './recording.ts';

/** A matrix is four texels, and never spans two rows. */
const TEXTURE_WIDTH = 1024;

const DECLARATIONS = `
  attribute vec4 skinIndex;
  attribute vec4 skinWeight;
  uniform highp sampler2D poses;
  uniform int boneCount;
  uniform vec2 litBone;
  varying float lit;

  mat4 boneMatrix(float bone) {
    int texel = 4 * (gl_InstanceID * boneCount + int(bone));
    ivec2 at = ivec2(texel % ${TEXTURE_WIDTH}, texel / ${TEXTURE_WIDTH});
    return mat4(
      texelFetch(poses, at, 0),
      texelFetch(poses, at + ivec2(1, 0), 0),
      texelFetch(poses, at + ivec2(2, 0), 0),
      texelFetch(poses, at + ivec2(3, 0), 0)
    );
  }
`;
const SKIN_NORMAL = `
  mat4 skinning = mat4(0.0);
  for (int slot = 0; slot < 4; slot++) {
    if (skinWeight[slot] > 0.0) skinning += skinWeight[slot] * boneMatrix(skinIndex[slot]);
  }
  objectNormal = mat3(skinning) * objectNormal;
  lit = gl_InstanceID == int(litBone.x) ? dot(skinWeight, vec4(equal(skinIndex, litBone.yyyy))) : 0.0;
`;
const SKIN_POSITION = 'transformed = (skinning * vec4(transformed, 1.0)).xyz;';
const LIGHT_BONE = 'diffuseColor.rgb = mix(diffuseColor.rgb, litColour, smoothstep(0.3, 0.55, lit));';

/** It owns the material, which must be a lit one. The geometry is from `skinSurfaceOf`, and may be shared. */
export class SkinInstances extends InstancedMesh<BufferGeometry, Material> {
  /** The instance and the bone to draw in amber, or -1. */
  readonly litBone = new Vector2(-1, -1);
  readonly #texture: DataTexture;
  /** Their `bones` are views of the texture's data. */
  readonly #poses: SkinPose[];
  /** `setMorphAt` takes the weights from a mesh. */
  readonly #morphed = new Mesh();

  /** `shading` is GLSL that may change `outgoingLight` and `diffuseColor.a`. */
  constructor(
    readonly recording: Recording,
    geometry: BufferGeometry,
    material: Material,
    shading = '',
  ) {
    super(geometry, material, recording.count);
    const { bones, morphs } = poseAt(recording.skin, 0);
    const rows = Math.ceil((this.count * bones.length) / (4 * TEXTURE_WIDTH));
    const data = new Float32Array(4 * TEXTURE_WIDTH * rows);
    this.#texture = new DataTexture(data, TEXTURE_WIDTH, rows, RGBAFormat, FloatType);
    this.#poses = Array.from({ length: this.count }, (_, index) => ({
      bones: data.subarray(index * bones.length, (index + 1) * bones.length),
      morphs,
    }));
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    // three.js measures an instanced mesh once, and these move.
    this.frustumCulled = false;
    this.#extendShaders(shading);
  }

  showTick(tick: number): void {
    const matrix = new Matrix4();
    for (const [index, pose] of this.#poses.entries()) {
      this.setMatrixAt(index, this.recording.matrixOf(index, tick, matrix));
      this.recording.poseOf(index, tick, pose);
      if (pose.morphs.length === 0) continue;
      this.#morphed.morphTargetInfluences = [...pose.morphs];
      this.setMorphAt(index, this.#morphed);
    }
    for (const changed of [this.instanceMatrix, this.#texture, this.morphTexture]) {
      if (changed) changed.needsUpdate = true;
    }
  }

  override dispose(): void {
    super.dispose();
    for (const owned of [this.geometry, this.material, this.#texture]) owned.dispose();
  }

  #extendShaders(shading: string): void {
    this.material.customProgramCacheKey = () => `skin instances ${shading}`;
    this.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, {
        poses: { value: this.#texture },
        boneCount: { value: this.recording.skin.boneNames.length },
        litBone: { value: this.litBone },
        litColour: { value: palette.touching },
      });
      shader.vertexShader = (DECLARATIONS + shader.vertexShader)
        .replace('#include <skinnormal_vertex>', SKIN_NORMAL)
        .replace('#include <skinning_vertex>', SKIN_POSITION);
      shader.fragmentShader = `uniform vec3 litColour;\nvarying float lit;\n${shader.fragmentShader}`
        .replace('#include <color_fragment>', `$&\n${LIGHT_BONE}`)
        .replace('#include <opaque_fragment>', `${shading}\n$&`);
    };
  }
}
