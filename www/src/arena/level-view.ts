import { BoxGeometry, type BufferGeometry, CylinderGeometry, Group } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { palette } from '../stage/palette.ts';
import { matte, Part, tiled } from '../walk/view/surfaces.ts';
import { PIECES, type Piece } from './level.ts';

/** The level is dark, so that the crowd stands out. */
const BRIGHTNESS: Record<Piece['name'], number> = {
  Floor: 0.17,
  Steps: 0.3,
  Wall: 0.45,
  Monument: 0.5,
  Pillar: 0.7,
  Gate: 0.7,
};

/** One mesh for each kind of piece. */
export function levelView(): Group {
  const parts = Object.entries(BRIGHTNESS).map(([kind, brightness]) => {
    const geometry = mergeGeometries(PIECES.filter(({ name }) => name === kind).map(surfaceOf));
    const colour = palette.static.clone().multiplyScalar(brightness);
    return new Part(geometry, kind === 'Floor' ? tiled(colour) : matte(colour));
  });
  return new Group().add(...parts);
}

function surfaceOf({ solid, position, rotation }: Piece): BufferGeometry {
  const surface =
    solid.type === 'box'
      ? new BoxGeometry(...solid.size)
      : new CylinderGeometry(solid.radius, solid.radius, solid.height, solid.radius > 1 ? 96 : 24);
  return surface.applyQuaternion(rotation).translate(position.x, position.y, position.z);
}
