import { Mesh, MeshBasicMaterial, RingGeometry } from 'three';
import { Marker } from '../stage/marker.ts';
import { palette, themeValue } from '../stage/palette.ts';
import type { Stage } from '../stage/stage.ts';

const DOT_PIXELS = 2.5;
const LEAST_RADIUS_PIXELS = 12;
/** In world units, so that the ring goes round the largest collider of a crowd when the camera is close. */
const LEAST_RADIUS = 1.25;

const RING = new RingGeometry(1.15, 1.4, 48);
/** A dark border sets the ring off from the colliders behind it. */
const BORDER = new RingGeometry(0.95, 1.6, 48);
const BORDER_MATERIAL = new MeshBasicMaterial({ color: themeValue('background'), depthTest: false, transparent: true });

/** Rings the selected collider, which in a large swarm is a pixel or two wide, and often behind others. */
export class SelectionRing extends Marker {
  readonly #border = new Mesh(BORDER, BORDER_MATERIAL);

  constructor(stage: Stage) {
    super(stage, palette.selected, DOT_PIXELS);
    this.#border.renderOrder = -1;
    this.add(this.#border.add(new Mesh(RING, this.material)));
  }

  override updateMatrixWorld(force?: boolean): void {
    // This gives the marker its scale, which is the size of a pixel where it stands.
    super.updateMatrixWorld(force);
    this.#border.scale.setScalar(Math.max(LEAST_RADIUS_PIXELS, LEAST_RADIUS / this.scale.x));
    this.#border.quaternion.copy(this.stage.rig.camera.quaternion);
    this.#border.updateMatrixWorld(true);
  }
}
