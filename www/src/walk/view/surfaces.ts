// The materials of Walk, and meshes that free theirs.

import {
  type BufferGeometry,
  type Color,
  DoubleSide,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
} from 'three';

const PLACE = 'varying vec3 place;\n';
/** Squares two units wide, blurred as they shrink. The offset keeps their edges off walls at whole coordinates. */
const TILES = `
  vec2 wave = sin(1.5708 * place.xz + 0.01);
  vec2 sides = clamp(wave / (fwidth(1.5708 * place.xz) + 1e-4), -1.0, 1.0);
  float flatness = abs(normalize(cross(dFdx(place), dFdy(place))).y);
  diffuseColor.rgb *= 1.0 + 0.09 * sides.x * sides.y * flatness;
`;

/** A mesh whose geometry and material are its own. */
export class Part<M extends Material = Material> extends Mesh<BufferGeometry, M> {
  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}

export function matte(colour: Color, glow = 0.04): MeshLambertMaterial {
  return new MeshLambertMaterial({ color: colour, emissive: colour, emissiveIntensity: glow });
}

/** A bare floor gives no sense of speed, and a model has no texture coordinates, so the tiles go by world position. */
export function tiled(colour: Color): MeshLambertMaterial {
  return withSurfaceShader(matte(colour), TILES);
}

/** Adds GLSL that may change `diffuseColor`, and may read the world position as `place`. */
export function withSurfaceShader(material: MeshLambertMaterial, code: string): MeshLambertMaterial {
  // Without its own key, three.js would reuse the program that it compiled for other code.
  material.customProgramCacheKey = () => code;
  material.onBeforeCompile = (shader) => {
    const placed = '$&\nplace = (modelMatrix * vec4(position, 1.0)).xyz;';
    shader.vertexShader = PLACE + shader.vertexShader.replace('#include <begin_vertex>', placed);
    shader.fragmentShader = PLACE + shader.fragmentShader.replace('#include <color_fragment>', `$&${code}`);
  };
  return material;
}

/** Unlit and see-through. */
export function light(colour: Color, opacity = 1): MeshBasicMaterial {
  const sheer = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
  return new MeshBasicMaterial({ color: colour, opacity, ...sheer });
}
