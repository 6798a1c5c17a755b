// What each kind of piece looks like, round its own origin.

import {
  BackSide,
  BoxGeometry,
  type Color,
  CylinderGeometry,
  DoubleSide,
  Float32BufferAttribute,
  type MeshBasicMaterial,
  type MeshLambertMaterial,
  type Object3D,
  OctahedronGeometry,
  RingGeometry,
} from 'three';
import { kindOf } from '../../colliders/catalogue.ts';
import { type Entry, poseOf } from '../../colliders/entry.ts';
import { Lines } from '../../stage/lines.ts';
import { palette } from '../../stage/palette.ts';
import { type Role, TARGET_RADIUS } from '../levels/level.ts';
import { light, matte, Part, tiled } from './surfaces.ts';

export interface PropLook {
  parts: Object3D[];
  /** The materials that turn green while the prop is on. */
  lamps?: (MeshBasicMaterial | MeshLambertMaterial)[];
}

const SPOKES = 8;

const shade = (colour: Color, brightness: number) => colour.clone().multiplyScalar(brightness);

export const PROP_LOOKS: Record<Role, (entry: Entry) => PropLook> = {
  ground: (entry) => ({
    parts: solid(entry, tiled(shade(palette.static, 0.5).lerp(palette.idle, 0.1)), palette.muted),
  }),
  rock: (entry) => ({ parts: solid(entry, matte(shade(palette.static, 0.7), 0.02)) }),
  structure: (entry) => ({ parts: shadowing(solid(entry, matte(shade(palette.idle, 0.7)), palette.idle)) }),
  platform: (entry) => ({ parts: [...solid(entry, matte(shade(palette.near, 0.55)), palette.near), ...spokes(entry)] }),
  gate,
  target,
  gem: () => ({ parts: shadowing([gem()]) }),
  pad: (entry) => column(entry, palette.near, 1.6),
  checkpoint: (entry) => column(entry, palette.sensor, 0.7),
  doorstep: () => ({ parts: [] }),
  finish: (entry) => column(entry, palette.text, 9),
};

/** The collider's own shape, as the editor draws it. */
function solid(entry: Entry, material: MeshLambertMaterial, edgeColour?: Color): Object3D[] {
  const [{ model, matrix }] = kindOf(entry.type).parts(entry.shape, poseOf({ ...entry, position: [0, 0, 0] }));
  // The offset keeps outlines and marks, which lie on the surface, in front of it.
  Object.assign(material, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
  if (model.finish === 'shell') Object.assign(material, { side: DoubleSide, shadowSide: BackSide });
  material.flatShading = model.finish !== undefined;
  const surface = Object.assign(new Part(model.surface, material), { receiveShadow: true });
  surface.applyMatrix4(matrix);
  if (edgeColour) surface.add(new Lines({ color: edgeColour, linewidth: 1 }, model.outline));
  return [surface];
}

function shadowing(parts: Object3D[]): Object3D[] {
  for (const part of parts) part.castShadow = true;
  return parts;
}

/** They show that it turns. */
function spokes({ shape }: Entry): Object3D[] {
  const { radius, height } = shape as Record<string, number>;
  const angle = Math.PI / SPOKES;
  return Array.from({ length: SPOKES }, (_, spoke) => {
    const sector = new RingGeometry(0.2 * radius, 0.92 * radius, 4, 1, 2 * spoke * angle, angle);
    const part = new Part(sector.rotateX(-Math.PI / 2).translate(0, height / 2 + 0.004, 0), matte(palette.near));
    return Object.assign(part, { receiveShadow: true });
  });
}

function gate({ shape }: Entry): PropLook {
  const pane = light(palette['axis-x'], 0.45);
  return { parts: [new Part(new BoxGeometry(...(shape.size as number[])), pane)], lamps: [pane] };
}

function target(entry: Entry): PropLook {
  const face = matte(palette['axis-x'], 0.55);
  const band = new RingGeometry(0.33 * TARGET_RADIUS, 0.66 * TARGET_RADIUS, 32).translate(0, 0, 0.032);
  return { parts: [...shadowing(solid(entry, face)), new Part(band, matte(palette.text, 0.55))], lamps: [face] };
}

function gem(): Object3D {
  return new Part(new OctahedronGeometry(0.3).scale(1, 1.4, 1), matte(palette.touching, 0.35));
}

/** A ring on the floor, under a wall of light that fades out at `tallness`. */
function column({ shape }: Entry, colour: Color, tallness: number): PropLook {
  const { radius, height } = shape as Record<string, number>;
  const wall = new CylinderGeometry(radius, radius, tallness, 40, 1, true).translate(0, (tallness - height) / 2, 0);
  const { uv } = wall.attributes;
  const fading = Array.from({ length: uv.count }, (_, corner) => [1, 1, 1, 1 - uv.getY(corner)]);
  wall.setAttribute('color', new Float32BufferAttribute(fading.flat(), 4));
  const ring = new RingGeometry(radius - 0.1, radius, 40).rotateX(-Math.PI / 2).translate(0, 0.02 - height / 2, 0);
  const lamps = [Object.assign(light(colour, 0.35), { vertexColors: true }), light(colour)];
  return { parts: [new Part(wall, lamps[0]), new Part(ring, lamps[1])], lamps };
}
