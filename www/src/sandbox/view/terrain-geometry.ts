import { type BufferGeometry, Color, MathUtils, Triangle, Vector3 } from 'three';
import { HALF } from '../land/grid.ts';
import type { Terrain } from '../land/terrain.ts';
import { EARTH } from './colours.ts';
import { Faces, grain } from './faces.ts';

/** The heightfield's own triangles, without its holes. Grass is paler on hills, and gives way to soil on steep or thin earth. */
export function terrainGeometry(terrain: Terrain): BufferGeometry {
  const faces = new Faces();
  const [colour, normal] = [new Color(), new Vector3()];
  const add = (corners: [Vector3, Vector3, Vector3], brightness: number) => {
    const steepness = 1 - MathUtils.smoothstep(Triangle.getNormal(...corners, normal).y, 0.65, 0.85);
    for (const corner of corners) {
      const thinness = 1 - MathUtils.smoothstep(corner.y, 0, 0.7);
      colour.lerpColors(EARTH.low, EARTH.high, MathUtils.smoothstep(corner.y, 1, 8));
      faces.addCorner(corner, colour.lerp(EARTH.bare, Math.max(steepness, thinness)), brightness);
    }
  };
  const at = (x: number, z: number) => new Vector3(x, terrain.sample(x, z), z);
  for (let z = -HALF; z < HALF; z++) {
    for (let x = -HALF; x < HALF; x++) {
      if (terrain.isHole(x, z)) continue;
      const [alongX, alongZ] = [at(x + 1, z), at(x, z + 1)];
      add([at(x, z), alongZ, alongX], grain(x, 0, z));
      add([alongZ, at(x + 1, z + 1), alongX], grain(x, 1, z));
    }
  }
  return faces.toGeometry();
}
