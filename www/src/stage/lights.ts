import { DirectionalLight, Group, HemisphereLight } from 'three';
import { palette } from './palette.ts';

/** Shadows fall within this distance of the lights' own position. */
const SHADOW_REACH = 11;

export function lights(): Group {
  const sun = new DirectionalLight(0xfff4e6, 2.3);
  sun.position.set(-9, 24, 14);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  Object.assign(sun.shadow, { radius: 3, normalBias: 0.03, intensity: 0.8 });
  const reach = { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH };
  Object.assign(sun.shadow.camera, reach, { far: 60 });

  const fill = new DirectionalLight(0xcfe0ff, 0.7);
  fill.position.set(4, 1, -2);
  fill.target = sun.target;
  return new Group().add(sun, sun.target, fill, new HemisphereLight(0xffffff, palette.static, 1.15));
}
