import { BufferGeometry, type Color, Float32BufferAttribute, type Vector3 } from 'three';

/** Collects flat triangles with a colour at each corner. */
export class Faces {
  readonly #positions: number[] = [];
  readonly #colours: number[] = [];

  /** Each three corners are a triangle, anticlockwise from its front. */
  addCorner({ x, y, z }: Vector3, { r, g, b }: Color, brightness: number): void {
    this.#positions.push(x, y, z);
    this.#colours.push(r * brightness, g * brightness, b * brightness);
  }

  toGeometry(): BufferGeometry {
    const geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.#positions, 3))
      .setAttribute('color', new Float32BufferAttribute(this.#colours, 3));
    geometry.computeVertexNormals();
    return geometry;
  }
}

/** A factor near 1 that is always the same for a cell, so that a bare surface has a grain. */
export function grain(x: number, y: number, z: number): number {
  return 1 + 0.08 * Math.sin(43758.5453 * Math.sin(12.9898 * x + 78.233 * y + 37.719 * z));
}
