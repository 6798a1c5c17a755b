import type { Hit } from 'sweepcast';
import { Group, Vector3 } from 'three';
import { Lines } from '../stage/lines.ts';
import { Marker } from '../stage/marker.ts';
import { palette } from '../stage/palette.ts';
import type { Stage } from '../stage/stage.ts';
import { appendDiv } from '../ui/dom.ts';
import { count, point, rounded } from '../ui/format.ts';
import type { Reading } from '../ui/parts.ts';

/** A marker's colour says what its point has snapped to. */
const KINDS = {
  vertex: { name: 'Vertex', colour: 'selected' },
  edge: { name: 'Edge', colour: 'sensor' },
  none: { name: 'Surface', colour: 'text' },
} as const;

const kindOfHit = ({ snapped }: Hit) => KINDS[snapped ?? 'none'];

/** The measuring tool: a line between two points that were clicked, with its length written on it. */
export class Ruler extends Group {
  readonly #line = new Lines({ color: palette.text, linewidth: 2, depthTest: false, transparent: true });
  readonly #markers: Marker[];
  readonly #label = Object.assign(appendDiv(document.body, 'ruler-label'), { hidden: true });
  #fixed: Hit[] = [];
  /** Where the next click would go. */
  #aim: Hit | undefined;

  constructor(readonly stage: Stage) {
    super();
    this.#markers = [0, 1, 2].map(() => new Marker(stage, palette.text, 5.5));
    this.#line.renderOrder = 1;
    this.add(this.#line, ...this.#markers);
    this.#draw();
  }

  get isEmpty(): boolean {
    return this.#fixed.length === 0;
  }

  get readings(): Reading[] {
    const rows = this.#ends.map((end, index): Reading => {
      const { name, colour } = kindOfHit(end);
      return [`${index === 0 ? 'From' : 'To'} ${name.toLowerCase()}`, point(end.point), colour];
    });
    const span = this.#span;
    return span ? [['Distance', lengthOf(span)], ['Along x, y, z', point(span)], ...rows] : rows;
  }

  /** A third point starts a new measurement. */
  fix(hit: Hit): void {
    this.#fixed = this.#fixed.length === 1 ? [...this.#fixed, hit] : [hit];
    this.#draw();
  }

  reset(): void {
    this.#fixed = [];
    this.#draw();
  }

  /** Returns whether that is a change. */
  aimAt(hit: Hit | undefined): boolean {
    if (JSON.stringify(hit) === JSON.stringify(this.#aim)) return false;
    this.#aim = hit;
    this.#draw();
    return true;
  }

  /** The renderer calls this for each frame that it draws, so the label keeps up with the camera. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    const { rig, canvas } = this.stage;
    const span = this.#span;
    const middle = span?.multiplyScalar(0.5).add(this.#ends[0].point).project(rig.camera);
    this.#label.hidden = !middle || Math.max(...middle.toArray().map(Math.abs)) > 1;
    if (!middle) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    this.#label.style.left = `${left + (width * (1 + middle.x)) / 2}px`;
    this.#label.style.top = `${top + (height * (1 - middle.y)) / 2}px`;
  }

  override dispose(): void {
    this.#label.remove();
  }

  get #ends(): Hit[] {
    return this.#fixed.length === 1 && this.#aim ? [...this.#fixed, this.#aim] : this.#fixed;
  }

  get #span(): Vector3 | undefined {
    const [from, to] = this.#ends;
    return to && new Vector3().copy(to.point).sub(from.point);
  }

  #draw(): void {
    for (const [index, hit] of [this.#fixed.at(0), this.#fixed.at(1), this.#aim].entries()) {
      const marker = this.#markers[index];
      marker.visible = hit !== undefined;
      if (!hit) continue;
      marker.position.copy(hit.point);
      marker.material.color.copy(palette[kindOfHit(hit).colour]);
    }
    const span = this.#span;
    this.#line.setEnds(span ? this.#ends.flatMap(({ point: { x, y, z } }) => [x, y, z]) : []);
    this.#label.textContent = span ? lengthOf(span) : '';
    this.stage.redraw();
  }
}

function lengthOf(span: Vector3): string {
  return count(rounded(span.length(), 3));
}
