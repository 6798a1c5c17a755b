import { type Camera, type Color, Group, Mesh, MeshBasicMaterial, SphereGeometry, Vector3 } from 'three';
import type { Stage } from './stage.ts';

const DOT = new SphereGeometry(1, 20, 14);
/** After the scene's see-through surfaces, and before the gizmo. */
const ON_TOP = 10;

/** Drawn over everything, in units of CSS pixels wherever it stands. */
export class Marker extends Group {
  readonly material = new MeshBasicMaterial({ depthTest: false, transparent: true });

  constructor(
    readonly stage: Stage,
    colour: Color,
    radius: number,
  ) {
    super();
    this.material.color.copy(colour);
    this.renderOrder = ON_TOP;
    this.add(new Mesh(DOT, this.material)).children[0].scale.setScalar(radius);
  }

  override updateMatrixWorld(force?: boolean): void {
    const { rig, canvas } = this.stage;
    this.scale.setScalar(viewHeightAt(this.position, rig.camera) / canvas.clientHeight);
    super.updateMatrixWorld(force);
  }

  override dispose(): void {
    this.material.dispose();
  }
}

function viewHeightAt(point: Vector3, { matrixWorldInverse, projectionMatrix }: Camera): number {
  const depth = new Vector3().copy(point).applyMatrix4(matrixWorldInverse).z;
  const { elements } = projectionMatrix;
  return (2 * (elements[11] * depth + elements[15])) / elements[5];
}
