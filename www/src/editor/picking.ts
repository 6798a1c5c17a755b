import type { Hit } from 'sweepcast';
import { ConeGeometry, CylinderGeometry, Mesh, Vector3 } from 'three';
import { kindOf } from '../colliders/catalogue.ts';
import { poseOf } from '../colliders/entry.ts';
import { Marker } from '../stage/marker.ts';
import { palette } from '../stage/palette.ts';
import { pickAll } from '../stage/pointer.ts';
import type { Stage } from '../stage/stage.ts';
import type { LiveScene, Member } from './live-scene.ts';

const SHAFT = new CylinderGeometry(1.5, 1.5, 44).translate(0, 22, 0);
const HEAD = new ConeGeometry(5.5, 14).translate(0, 50, 0);

export interface Picked {
  hit: Hit;
  member: Member;
}

/** The nearest collider that is drawn under the pointer. */
export function pickMember(stage: Stage, { world }: LiveScene, event: PointerEvent): Picked | undefined {
  const hits = pickAll(stage, world, event);
  return hits.map((hit) => ({ hit, member: world.data(hit.id) as Member })).find(isDrawn);
}

function isDrawn({ hit, member: { current } }: Picked): boolean {
  return kindOf(current.type).isDrawnAt?.(current.shape, poseOf(current), new Vector3().copy(hit.point)) ?? true;
}

/** A dot on the hit point, and an arrow along its normal. */
export class HitMarker extends Marker {
  constructor(stage: Stage) {
    super(stage, palette.text, 4.5);
    this.add(new Mesh(SHAFT, this.material), new Mesh(HEAD, this.material));
  }

  show(hit: Hit | undefined): void {
    this.visible = hit !== undefined;
    if (!hit) return;
    this.position.copy(hit.point);
    this.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), new Vector3().copy(hit.normal));
  }
}
