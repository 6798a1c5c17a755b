import { type Color, DoubleSide, Group, Mesh, MeshStandardMaterial } from 'three';
import { Lines } from '../stage/lines.ts';
import { palette } from '../stage/palette.ts';
import { kindOf } from './catalogue.ts';
import { type Entry, poseOf } from './entry.ts';
import type { Model } from './shape-kind.ts';

const SHEET_OPACITY = 0.3;

export interface Look {
  colour: Color;
  opacity: number;
  isHovered?: boolean;
  isSelected?: boolean;
}

/** Draws one collider, whose type must not change. */
export class ColliderView extends Group {
  readonly #parts: PartView[] = [];

  place(entry: Entry): void {
    for (const [index, { model, matrix }] of kindOf(entry.type).parts(entry.shape, poseOf(entry)).entries()) {
      this.#parts[index] ??= new PartView(model);
      const part = this.#parts[index];
      if (!part.parent) this.add(part);
      part.matrix.copy(matrix);
      part.matrixWorldNeedsUpdate = true;
    }
  }

  paint(look: Look): void {
    for (const part of this.#parts) part.paint(look);
  }

  dispose(): void {
    this.removeFromParent();
    for (const part of this.#parts) part.dispose();
  }
}

class PartView extends Group {
  readonly #surface: Mesh<Model['surface'], MeshStandardMaterial>;
  readonly #outline = new Lines();
  readonly #isSheet: boolean;

  constructor({ surface, outline = [], isSheet = false }: Model) {
    super();
    this.#isSheet = isSheet;
    // The offset keeps the outline, which lies on the surface, in front of it.
    const finish = { roughness: 0.55, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    this.#surface = new Mesh(surface, new MeshStandardMaterial({ ...finish, vertexColors: isSheet }));
    if (isSheet) this.#surface.material.side = DoubleSide;
    // Sheets are large, so their centres say little about what is behind them.
    this.#surface.renderOrder = isSheet ? -1 : 0;
    this.#surface.receiveShadow = true;
    this.#outline.setEnds(outline);
    this.matrixAutoUpdate = false;
    this.add(this.#surface, this.#outline);
  }

  paint({ colour, opacity, isHovered, isSelected }: Look): void {
    const { material } = this.#surface;
    material.color.copy(colour);
    material.emissive.copy(colour).multiplyScalar(isHovered ? 0.6 : 0.04);
    material.opacity = this.#isSheet ? Math.min(opacity, SHEET_OPACITY) : opacity;
    const isSolid = material.opacity === 1;
    if (material.transparent === isSolid) material.needsUpdate = true;
    material.transparent = !isSolid;
    material.depthWrite = isSolid;
    this.#surface.castShadow = isSolid;

    this.#outline.material.visible = Boolean(isSelected) || !isSolid;
    this.#outline.material.color.copy(isSelected ? palette.selected : colour);
    this.#outline.material.linewidth = isSelected ? 2.5 : 1.25;
  }

  dispose(): void {
    this.#surface.material.dispose();
    this.#outline.dispose();
  }
}
