import { BufferGeometry, Float32BufferAttribute, LineBasicMaterial, LineSegments, MathUtils } from 'three';
import { palette } from './palette.ts';

const REACH = 12;

/** Unit squares on the plane y = 0, which fade with their distance from the origin. */
export function floorGrid(): LineSegments {
  const ends: [number, number][] = [];
  for (let line = -REACH; line <= REACH; line++) {
    for (let along = -REACH; along < REACH; along++) {
      ends.push([line, along], [line, along + 1], [along, line], [along + 1, line]);
    }
  }
  const strength = (x: number, z: number) => 0.22 * (1 - MathUtils.smoothstep(Math.hypot(x, z), 2, REACH));
  const positions = ends.flatMap(([x, z]) => [x, 0, z]);
  const colours = ends.flatMap(([x, z]) => [...palette.muted.toArray(), strength(x, z)]);
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(colours, 4));
  const material = new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false });
  return new LineSegments(geometry, material);
}
