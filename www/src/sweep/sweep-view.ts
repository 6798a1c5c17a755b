import { Box3, Group, type InstancedMesh, Matrix4, Quaternion, Vector3 } from 'three';
import { CUBE, CUBE_EDGES } from '../colliders/models.ts';
import type { Crowd } from '../crowd/crowd.ts';
import { CrowdView, instanced, uploadInstances } from '../crowd/crowd-view.ts';
import { Lines } from '../stage/lines.ts';
import { type ColourName, palette } from '../stage/palette.ts';
import { type Axis, partnersOf, type Sifting } from './sieve.ts';

const AXIS_COLOURS = ['axis-x', 'axis-y', 'axis-z'] as const;
const LANE_WIDTH = 0.19;
const BAR_WIDTH = 0.13;
const BAR_THICKNESS = 0.03;
/** From the room's centres to the first lane, and to the floor. */
const MARGIN = 1.3;

/** The crowd, the bounds that overlap, and beside them a rack of intervals in the order of their lower ends. */
export class SweepView extends Group {
  readonly #crowd: CrowdView;
  readonly #bars: InstancedMesh;
  readonly #nearMisses = new Lines({ color: palette.near, linewidth: 1.25 });
  readonly #leaders = new Lines({ color: palette.line });
  readonly #axis = new Lines({ linewidth: 3 });
  readonly #slab = new Lines({ color: palette.selected, linewidth: 1.5 });

  constructor(readonly crowd: Crowd) {
    super();
    this.#crowd = new CrowdView(crowd);
    this.#bars = instanced(CUBE.surface, crowd.count);
    this.add(this.#crowd, this.#bars, this.#nearMisses, this.#leaders, this.#axis, this.#slab);
  }

  update(sifting: Sifting, followed: number | undefined): void {
    const { axis, bounds } = sifting;
    const colours = coloursOf(sifting, followed);
    this.#crowd.update((index) => palette[colours[index]]);
    this.#nearMisses.setEnds(bounds.filter((_, index) => colours[index] === 'near').flatMap(edgesOf));

    const rack = new Rack(axis, this.crowd);
    const order = [...bounds.keys()].sort(
      (a, b) => bounds[a].min.getComponent(axis) - bounds[b].min.getComponent(axis),
    );
    for (const [lane, index] of order.entries()) {
      this.#bars.setMatrixAt(index, matrixOf(rack.bar(lane, bounds[index])));
      this.#bars.setColorAt(index, palette[colours[index]]);
    }
    uploadInstances(this.#bars);
    this.#leaders.setEnds(order.flatMap((index, lane) => rack.leader(lane, bounds[index])));
    this.#axis.setEnds(rack.arrow());
    this.#axis.material.color.copy(palette[AXIS_COLOURS[axis]]);
    this.#slab.setEnds(followed === undefined ? [] : edgesOf(rack.slab(bounds[followed])));
  }
}

/** Where the intervals go: on the floor beside the room, or standing next to it when the axis is y. */
class Rack {
  /** The axis along which the lanes follow each other, and the one that is left. */
  readonly #across: Axis;
  readonly #up: Axis;
  readonly #walls: Vector3;

  constructor(
    readonly axis: Axis,
    readonly crowd: Crowd,
  ) {
    this.#across = axis === 0 ? 2 : 0;
    this.#up = axis === 1 ? 2 : 1;
    this.#walls = crowd.room.clone().divideScalar(2).addScalar(MARGIN);
  }

  bar(lane: number, { min, max }: Box3): Box3 {
    const ends = [min, max].map((end) => this.#point(end.getComponent(this.axis), lane + 2));
    const section = new Vector3().setComponent(this.#across, BAR_WIDTH).setComponent(this.#up, BAR_THICKNESS);
    return new Box3().setFromPoints(ends).expandByVector(section.divideScalar(2));
  }

  /** A line from the axis to a bar's lower end, by which it is sorted. */
  leader(lane: number, { min }: Box3): number[] {
    return [0, lane + 2].flatMap((end) => this.#point(min.getComponent(this.axis), end).toArray());
  }

  arrow(): number[] {
    const reach = this.#walls.getComponent(this.axis);
    const tip = this.#point(reach, 0);
    const tails = [this.#point(-reach, 0), this.#point(reach - 0.5, 1.3), this.#point(reach - 0.5, -1.3)];
    return tails.flatMap((tail) => [...tail, ...tip]);
  }

  /** All that one interval covers, through the room and across the rack. */
  slab(bounds: Box3): Box3 {
    const slab = new Box3().setFromCenterAndSize(new Vector3(), this.#walls.clone().multiplyScalar(2));
    slab.expandByPoint(this.#point(0, this.crowd.count + 2));
    for (const end of ['min', 'max'] as const) slab[end].setComponent(this.axis, bounds[end].getComponent(this.axis));
    return slab;
  }

  #point(along: number, lane: number): Vector3 {
    return new Vector3()
      .setComponent(this.axis, along)
      .setComponent(this.#across, this.#walls.getComponent(this.#across) + lane * LANE_WIDTH)
      .setComponent(this.#up, this.axis === 1 ? 0 : -this.#walls.y);
  }
}

/** Each takes the colour of the last stage that it passed: with any other, or with the one that is followed. */
function coloursOf({ bounds, intervalPairs, boundsPairs, touchingPairs }: Sifting, followed?: number): ColourName[] {
  const stages = { idle: intervalPairs, near: boundsPairs, touching: touchingPairs };
  const colours = bounds.map((): ColourName => 'static');
  for (const [colour, pairs] of Object.entries(stages)) {
    for (const index of followed === undefined ? pairs : partnersOf(followed, pairs))
      colours[index] = colour as ColourName;
  }
  if (followed !== undefined) colours[followed] = 'selected';
  return colours;
}

function matrixOf(box: Box3): Matrix4 {
  return new Matrix4().compose(box.getCenter(new Vector3()), new Quaternion(), box.getSize(new Vector3()));
}

function edgesOf({ min, max }: Box3): number[] {
  return CUBE_EDGES.map((corner, place) => (corner < 0 ? min : max).getComponent(place % 3));
}
