import { type Box3, type BufferGeometry, Vector3 } from 'three';
import { BLOCK, type Blocks } from '../land/blocks.ts';
import { cellsIn } from '../land/grid.ts';
import { BLOCK_COLOURS } from './colours.ts';
import { Faces, grain } from './faces.ts';

/** A corner's brightness, by how many of the three blocks that can shade it are there. */
const AMBIENT_OCCLUSION = [1, 0.72, 0.55, 0.42];

/** For each side of a block: its normal, and for each corner, its place and the cells that shade it. */
const SIDES = [0, 1, 2].flatMap((axis) =>
  [1, -1].map((sign) => {
    const unit = (turn: number, length: number) => new Vector3().setComponent((axis + turn) % 3, length);
    const normal = unit(0, sign);
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([u, v]) => {
      const [across, along] = [unit(1, u * sign), unit(2, v)];
      const diagonal = normal.clone().add(across).add(along);
      const place = diagonal.clone().addScalar(1).divideScalar(2);
      return { place, shaders: [across.add(normal), along.add(normal), diagonal] };
    });
    return { normal, corners };
  }),
);

/** The faces of a chunk's blocks that are open to the air. */
export function chunkGeometry(blocks: Blocks, cells: Box3): BufferGeometry {
  const faces = new Faces();
  const position = new Vector3();
  for (const cell of cellsIn(cells)) {
    const { x, y, z } = cell;
    const block = blocks.at(x, y, z);
    if (block === BLOCK.air) continue;
    const isFilled = (step: Vector3) => blocks.at(x + step.x, y + step.y, z + step.z) !== BLOCK.air;
    for (const { normal, corners } of SIDES) {
      if (isFilled(normal)) continue;
      const light = corners.map(({ shaders }) => AMBIENT_OCCLUSION[shaders.filter(isFilled).length]);
      // The face is split along its brighter diagonal, or one dark corner would streak across it.
      const order = light[0] + light[2] >= light[1] + light[3] ? [0, 1, 2, 0, 2, 3] : [1, 2, 3, 1, 3, 0];
      for (const corner of order) {
        position.addVectors(cell, corners[corner].place);
        faces.addCorner(position, BLOCK_COLOURS[block], light[corner] * grain(x, y, z));
      }
    }
  }
  return faces.toGeometry();
}
