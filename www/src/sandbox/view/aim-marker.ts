import { BoxGeometry, Group, Vector3 } from 'three';
import { CUBE_EDGES } from '../../colliders/models.ts';
import { Lines } from '../../stage/lines.ts';
import { palette } from '../../stage/palette.ts';
import { light, Part } from '../../walk/view/surfaces.ts';
import type { Sandbox } from '../game/sandbox.ts';
import { BRUSH_RADIUS } from '../land/land.ts';

const RING_SEGMENTS = 64;
/** The ring floats this far over the terrain, so that a ridge between two of its points does not hide it. */
const RING_LIFT = 0.06;

/** Shows what an edit would change: a ring of earth, the block that is aimed at, and the place of a new block. */
export class AimMarker extends Group {
  readonly #ring = new Lines({ color: palette.touching, linewidth: 2.5 });
  readonly #block = new Lines(
    { color: palette.touching, linewidth: 2.5 },
    CUBE_EDGES.map((end) => 0.505 * Math.sign(end)),
  );
  readonly #ghost = new Part(new BoxGeometry(0.96, 0.96, 0.96), light(palette.text, 0.07));

  constructor(readonly sandbox: Sandbox) {
    super();
    this.add(this.#ring, this.#block, this.#ghost);
  }

  update(): void {
    const { aim, material, land } = this.sandbox;
    this.visible = aim !== undefined;
    if (!aim) return;
    const { point, cell, vacancy } = aim;
    this.#block.visible = cell !== undefined;
    if (cell) this.#block.position.copy(cell).addScalar(0.5);
    this.#ghost.visible = material === 'blocks';
    this.#ghost.position.copy(vacancy).addScalar(0.5);
    const movesEarth = !cell || (material === 'earth' && land.isOnSurface(point));
    this.#ring.setEnds(movesEarth ? this.#ringAround(point) : []);
  }

  #ringAround(centre: Vector3): number[] {
    const pointAt = (segment: number) => {
      const angle = (2 * Math.PI * segment) / RING_SEGMENTS;
      const { x, z } = new Vector3().setFromCylindricalCoords(BRUSH_RADIUS, angle, 0).add(centre);
      return [x, this.sandbox.land.terrain.heightAt(x, z) + RING_LIFT, z];
    };
    return Array.from({ length: RING_SEGMENTS }, (_, segment) => [...pointAt(segment), ...pointAt(segment + 1)]).flat();
  }
}
