import { type Color, Group } from 'three';
import { palette } from '../../stage/palette.ts';
import type { Prop } from '../game/prop.ts';
import { PROP_LOOKS, type PropLook } from './prop-looks.ts';

export class PropView extends Group {
  readonly #lamps: NonNullable<PropLook['lamps']>;
  readonly #unlit: Color | undefined;

  constructor(readonly prop: Prop) {
    super();
    const { parts, lamps = [] } = PROP_LOOKS[prop.role](prop.piece.entry);
    this.#lamps = lamps;
    this.#unlit = lamps.at(0)?.color.clone();
    for (const part of parts) this.add(part);
  }

  /** At a share of the way through the last tick. */
  update(share: number): void {
    const { previous, position, rotation, role, isOn } = this.prop;
    this.position.lerpVectors(previous.position, position, share);
    this.quaternion.slerpQuaternions(previous.rotation, rotation, share);
    this.visible = !(role === 'gem' && isOn);
    if (this.#unlit) this.#light(isOn ? palette.selected : this.#unlit);
  }

  #light(colour: Color): void {
    for (const lamp of this.#lamps) {
      lamp.color.copy(colour);
      if ('emissive' in lamp) lamp.emissive.copy(colour);
    }
  }
}
