import type { Mesh, Sprite } from 'three';
import { type DrawnMesh, type InstanceVisitor, PICKABLE } from '../scene/engine.js';
import { type Picking, uniformSides } from '../scene/picking.js';
import type { ShapeSource } from '../scene/shape-source.js';
import { Stamp, type StampReader } from '../scene/stamp.js';
import type { Attribute } from './attributes.js';
import { attributeVersion } from './geometry-version.js';
import { Placement, type Placements } from './placement.js';
import { thinSourceOf } from './thin-source.js';

/** What a `Points`, a line or a `Sprite` drew at one moment. It has no instances and no pose. */
export class ThinObject extends Placement implements DrawnMesh {
  readonly length = 1;
  readonly source: ShapeSource;
  readonly picking: Picking;
  readonly #stamp: Stamp<Mesh>;
  readonly #layers: number;

  constructor(placements: Placements, object: Mesh, previous?: ThinObject) {
    super(placements, object);
    this.source = previous?.hasSameShape() ? previous.source : thinSourceOf(object);
    this.#stamp = new Stamp(object, 'isSprite' in object ? readSprite : readGeometry);
    this.#layers = object.layers.mask;
    this.picking = { pickLayers: this.#layers >>> 0, sides: uniformSides('both') };
  }

  override update(): number {
    const status = super.update();
    return this.isRaycastOff ? status & ~PICKABLE : status;
  }

  isCurrent(): boolean {
    return this.object.layers.mask === this.#layers && this.hasSameShape();
  }

  forEachInstance(visit: InstanceVisitor): void {
    visit(0, this.source, true);
  }

  instanceMatrices(): undefined {}

  instanceVersion(): undefined {}

  private hasSameShape(): boolean {
    return this.#stamp.matches(this.object as Mesh);
  }
}

const readSprite: StampReader<Mesh> = (object, stamp) => {
  const { center, material } = object as object as Sprite;
  stamp.note(center.x);
  stamp.note(center.y);
  stamp.note(material.rotation);
  stamp.note(material.sizeAttenuation);
};

const readGeometry: StampReader<Mesh> = ({ geometry }, stamp) => {
  const { attributes, index, drawRange } = geometry;
  const positions: Attribute | undefined = attributes.instanceStart ?? attributes.position;
  stamp.note(positions);
  stamp.note(attributeVersion(positions));
  stamp.note(index);
  stamp.note(index?.version);
  stamp.note(drawRange.start);
  stamp.note(drawRange.count);
  stamp.note('instanceCount' in geometry && geometry.instanceCount);
};
