import { BufferGeometry, Group, MeshLambertMaterial } from 'three';
import { Part, withSurfaceShader } from '../../walk/view/surfaces.ts';
import type { Land } from '../land/land.ts';
import { chunkGeometry } from './chunk-geometry.ts';
import { terrainGeometry } from './terrain-geometry.ts';

/** Lightens the edges of each block, over about a pixel. Along a face's normal the position does not change. */
const BLOCK_EDGES = `
  vec3 pixel = fwidth(place);
  vec3 normalAxis = step(0.5, abs(normalize(cross(dFdx(place), dFdy(place)))));
  vec3 toEdge = abs(fract(place + 0.5) - 0.5) / (pixel + 1e-6) + 10.0 * normalAxis;
  float edge = 1.0 - min(min(min(toEdge.x, toEdge.y), toEdge.z), 1.0);
  diffuseColor.rgb *= 1.0 + 0.9 * edge * (1.0 - smoothstep(0.05, 0.3, length(pixel)));
`;

/** A mesh that is built again whenever its source has a new version. */
class Patch extends Part {
  #version: number | undefined;

  constructor(
    readonly source: { version: number },
    readonly build: () => BufferGeometry,
    material: MeshLambertMaterial,
  ) {
    super(new BufferGeometry(), material);
    this.castShadow = true;
    this.receiveShadow = true;
  }

  update(): void {
    if (this.#version === this.source.version) return;
    this.#version = this.source.version;
    this.geometry.dispose();
    this.geometry = this.build();
    this.visible = this.geometry.attributes.position.count > 0;
  }
}

/** Draws the terrain and the blocks, and follows their edits and undos. */
export class LandView extends Group {
  readonly #patches: Patch[];

  constructor({ terrain, blocks }: Land) {
    super();
    const earth = new MeshLambertMaterial({ vertexColors: true });
    // The offset puts the rock behind earth that has thinned to nothing, and behind the outline of an aimed block.
    const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    const rock = withSurfaceShader(new MeshLambertMaterial({ vertexColors: true, ...offset }), BLOCK_EDGES);
    this.#patches = [
      new Patch(terrain, () => terrainGeometry(terrain), earth),
      ...blocks.chunks.map((chunk) => new Patch(chunk, () => chunkGeometry(blocks, chunk.cells), rock)),
    ];
    this.add(...this.#patches);
  }

  update(): void {
    for (const patch of this.#patches) patch.update();
  }
}
