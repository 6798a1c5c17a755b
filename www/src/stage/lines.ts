import { LineMaterial, type LineMaterialParameters } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';

/** Lines whose width is in CSS pixels. WebGL's own are one device pixel wide, which a phone barely shows. */
export class Lines extends LineSegments2 {
  constructor(style: LineMaterialParameters = {}, ends: number[] = []) {
    super(new LineSegmentsGeometry(), new LineMaterial(style));
    this.setEnds(ends);
  }

  /** The ends of each line in turn: x, y, z, x, y, z. */
  setEnds(ends: number[]): void {
    this.visible = ends.length > 0;
    // The renderer remembers the first length that it saw, until the geometry is disposed.
    if (ends.length !== 6 * this.geometry.instanceCount) this.geometry.dispose();
    if (this.visible) this.geometry.setPositions(ends);
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
