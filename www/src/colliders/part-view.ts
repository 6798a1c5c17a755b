import { type Color, Group, Mesh, MeshStandardMaterial, Points, PointsMaterial, type Sphere } from 'three';
import { Lines } from '../stage/lines.ts';
import { palette } from '../stage/palette.ts';
import { FINISHES, type Finish } from './finishes.ts';
import type { Model } from './shape-kind.ts';
import type { SkinPose } from './skin-data.ts';
import { SkinView } from './skin-view.ts';

/** Shadows fall only near the camera's target, so a larger shell, such as a level, would cast a patch of one. */
const LARGEST_SHADOWING_RADIUS = 6;
/** In CSS pixels. */
const THIN = { dots: 5, wires: 2.5 };

export interface Look {
  colour: Color;
  opacity: number;
  isHovered?: boolean;
  isSelected?: boolean;
}

/** Draws one model. */
export interface PartView extends Group {
  readonly model: Model;
  setPose?(pose: SkinPose): void;
  paint(look: Look): void;
}

export function viewOf(model: Model): PartView {
  return model.finish === 'dots' || model.finish === 'wires' ? new ThinView(model) : new SurfaceView(model);
}

/** Points and lines, which keep their size on the screen. They have no outline, and take the selection's colour. */
class ThinView extends Group implements PartView {
  readonly #drawn: Points<Model['surface'], PointsMaterial> | Lines;

  constructor(readonly model: Model) {
    super();
    const { surface, finish } = model;
    this.#drawn =
      finish === 'dots'
        ? new Points(surface, new PointsMaterial({ size: THIN.dots, sizeAttenuation: false, transparent: true }))
        : new Lines({ linewidth: THIN.wires, transparent: true }, [...surface.attributes.position.array]);
    this.add(this.#drawn);
  }

  paint({ colour, opacity, isHovered, isSelected }: Look): void {
    const { material } = this.#drawn;
    material.color.copy(isSelected ? palette.selected : colour).lerp(palette.text, isHovered ? 0.5 : 0);
    material.opacity = Math.sqrt(opacity);
  }

  dispose(): void {
    if (this.#drawn instanceof Lines) this.#drawn.dispose();
    else this.#drawn.material.dispose();
  }
}

class SurfaceView extends Group implements PartView {
  readonly #surface: Mesh<Model['surface'], MeshStandardMaterial>;
  readonly #outline = new Lines();
  readonly #finish: Finish;

  constructor(readonly model: Model) {
    super();
    const { surface, outline = [], finish = 'smooth', skin } = model;
    this.#finish = FINISHES[finish];
    // The offset keeps the outline, which lies on the surface, in front of it.
    const common = { roughness: 0.55, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    const material = new MeshStandardMaterial({ ...common, ...this.#finish.material });
    this.#surface = skin ? new SkinView(skin, material) : new Mesh(surface, material);
    this.#surface.renderOrder = this.#finish.isDrawnFirst ? -1 : 0;
    this.#surface.receiveShadow = true;
    this.#outline.setEnds(outline);
    this.add(this.#surface, this.#outline);
  }

  setPose(pose: SkinPose): void {
    if (this.#surface instanceof SkinView) this.#surface.setPose(pose);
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
    if (this.#surface instanceof SkinView) this.#surface.dispose();
    if (this.model.isTransient) this.model.surface.dispose();
  }

  #isLargeShell(): boolean {
    const { surface, finish } = this.model;
    if (finish !== 'shell') return false;
    if (!surface.boundingSphere) surface.computeBoundingSphere();
    return (surface.boundingSphere as Sphere).radius * this.matrix.getMaxScaleOnAxis() > LARGEST_SHADOWING_RADIUS;
  }
}
