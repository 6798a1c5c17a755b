import { type Color, Group, Mesh, MeshStandardMaterial, type Sphere } from 'three';
import { Lines } from '../stage/lines.ts';
import { palette } from '../stage/palette.ts';
import { kindOf } from './catalogue.ts';
import { type Entry, poseOf } from './entry.ts';
import { FINISHES, type Finish } from './finishes.ts';
import type { Model } from './shape-kind.ts';

/** Shadows fall only near the camera's target, so a larger shell, such as a level, would cast a patch of one. */
const LARGEST_SHADOWING_RADIUS = 6;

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
      if (this.#parts[index]?.model !== model) {
        this.#parts[index]?.removeFromParent().dispose();
        this.#parts[index] = new PartView(model);
        this.add(this.#parts[index]);
      }
      const part = this.#parts[index];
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
  readonly #finish: Finish;

  constructor(readonly model: Model) {
    super();
    const { surface, outline = [], finish = 'smooth' } = model;
    this.#finish = FINISHES[finish];
    // The offset keeps the outline, which lies on the surface, in front of it.
    const common = { roughness: 0.55, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    this.#surface = new Mesh(surface, new MeshStandardMaterial({ ...common, ...this.#finish.material }));
    this.#surface.renderOrder = this.#finish.isDrawnFirst ? -1 : 0;
    this.#surface.receiveShadow = true;
    this.#outline.setEnds(outline);
    this.matrixAutoUpdate = false;
    this.add(this.#surface, this.#outline);
  }

  paint({ colour, opacity, isHovered, isSelected }: Look): void {
    const { material } = this.#surface;
    const { mostOpacity = 1, brightness = 1 } = this.#finish;
    material.color.copy(colour).multiplyScalar(brightness);
    material.emissive.copy(material.color).multiplyScalar(isHovered ? 0.6 : 0.04);
    material.opacity = Math.min(opacity, mostOpacity);
    const isSolid = material.opacity === 1;
    if (material.transparent === isSolid) material.needsUpdate = true;
    material.transparent = !isSolid;
    material.depthWrite = isSolid;
    this.#surface.castShadow = isSolid && !this.#isLargeShell();

    this.#outline.material.visible = Boolean(isSelected) || !isSolid;
    this.#outline.material.color.copy(isSelected ? palette.selected : colour);
    this.#outline.material.linewidth = isSelected ? 2.5 : 1.25;
  }

  dispose(): void {
    this.#surface.material.dispose();
    this.#outline.dispose();
  }

  #isLargeShell(): boolean {
    const { surface, finish } = this.model;
    if (finish !== 'shell') return false;
    if (!surface.boundingSphere) surface.computeBoundingSphere();
    return (surface.boundingSphere as Sphere).radius * this.matrix.getMaxScaleOnAxis() > LARGEST_SHADOWING_RADIUS;
  }
}
