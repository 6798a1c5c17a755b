// What is drawn over the colliders: a click's hit, and contacts.

import type { Contact, Hit, Vec3 } from 'sweepcast';
import { type Color, ConeGeometry, CylinderGeometry, Group, Mesh, Vector3 } from 'three';
import { UP } from '../colliders/models.ts';
import { Lines } from '../stage/lines.ts';
import { Marker } from '../stage/marker.ts';
import { palette } from '../stage/palette.ts';
import type { Stage } from '../stage/stage.ts';

const SHAFT = new CylinderGeometry(1.5, 1.5, 44).translate(0, 22, 0);
const HEAD = new ConeGeometry(5.5, 14).translate(0, 50, 0);
const CONTACT_ARROW_SIZE = 0.7;

/** A dot on a point, and an arrow along a normal. */
class ArrowMarker extends Marker {
  constructor(stage: Stage, colour: Color, size = 1) {
    super(stage, colour, 4.5);
    const arrow = new Group().add(new Mesh(SHAFT, this.material), new Mesh(HEAD, this.material));
    arrow.renderOrder = this.renderOrder;
    arrow.scale.setScalar(size);
    this.add(arrow);
  }

  aim(point: Vec3, normal: Vec3): void {
    this.position.copy(point);
    this.quaternion.setFromUnitVectors(UP, new Vector3().copy(normal));
  }
}

export class HitMarker extends ArrowMarker {
  constructor(stage: Stage) {
    super(stage, palette.text);
  }

  show(hit: Hit | undefined): void {
    this.visible = hit !== undefined;
    if (hit) this.aim(hit.point, hit.normal);
  }
}

/** Each contact's two points, a line between them that is as long as it is deep, and an arrow along its normal. */
export class ContactMarkers extends Group {
  readonly #depths = new Lines({ color: palette.near, linewidth: 4, depthTest: false, transparent: true });
  readonly #ends: { onA: ArrowMarker; onB: Marker }[] = [];

  constructor(readonly stage: Stage) {
    super();
    this.#depths.renderOrder = 1;
    this.add(this.#depths);
  }

  show(contacts: Contact[]): void {
    while (this.#ends.length < contacts.length) this.#addEnds();
    for (const [index, { onA, onB }] of this.#ends.entries()) {
      const contact = contacts.at(index);
      onA.visible = onB.visible = contact !== undefined;
      if (!contact) continue;
      onA.aim(contact.pointA, contact.normal);
      onB.position.copy(contact.pointB);
    }
    this.#depths.setEnds(contacts.flatMap(({ pointA: a, pointB: b }) => [a.x, a.y, a.z, b.x, b.y, b.z]));
  }

  #addEnds(): void {
    const onA = new ArrowMarker(this.stage, palette.near, CONTACT_ARROW_SIZE);
    const onB = new Marker(this.stage, palette.near, 4.5);
    this.#ends.push({ onA, onB });
    this.add(onA, onB);
  }
}
