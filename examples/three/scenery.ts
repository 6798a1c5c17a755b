// What there is to see. Nothing here knows of collisions.

import * as THREE from 'three';

const GEM_PLACES = [
  [3, 0.6, 4],
  [-5, 0.6, 4],
  [6, 0.6, 0],
  [0, 0.6, -5.5],
  [-4.5, 2.1, -4.5],
  [4.5, 1.5, -4.5],
];

function solid(geometry: THREE.BufferGeometry, color: string, x: number, y: number, z: number) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.7 }));
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export const BALL_RADIUS = 0.45;
export const ball = solid(new THREE.SphereGeometry(BALL_RADIUS), '#2dffb3', 0, 0.5, 3);

export const level = new THREE.Group().add(
  solid(new THREE.BoxGeometry(16, 0.6, 14), '#39465c', 0, -0.3, 0),
  solid(new THREE.BoxGeometry(4, 1.5, 4), '#6f9be0', -4.5, 0.75, -4.5),
  solid(new THREE.BoxGeometry(2.5, 2, 4.8), '#6f9be0', -4.5, -0.23, -0.55).rotateX(0.325),
  solid(new THREE.TorusGeometry(1.6, 0.3, 16, 48), '#c48bff', 0, 0.3, -2),
  ...[2.3, 1.7, 1.1].map((radius, step) =>
    solid(new THREE.CylinderGeometry(radius, radius, 0.3, 48), '#6f9be0', 4.5, 0.15 + 0.3 * step, -4.5),
  ),
);

const gold = new THREE.MeshStandardMaterial({ color: '#ffb03a', emissive: '#552b00' });
export const gems = new THREE.InstancedMesh(new THREE.OctahedronGeometry(0.4), gold, GEM_PLACES.length);
gems.castShadow = true;
for (const [index, [x, y, z]] of GEM_PLACES.entries())
  gems.setMatrixAt(index, new THREE.Matrix4().setPosition(x, y, z));

const sun = new THREE.DirectionalLight('white', 2.2);
sun.position.set(6, 12, 5);
sun.castShadow = true;
sun.shadow.normalBias = 0.05;
sun.shadow.mapSize.setScalar(1024);
Object.assign(sun.shadow.camera, { left: -11, right: 11, top: 11, bottom: -11 });

export const scene = new THREE.Scene().add(ball, level, gems, sun, new THREE.HemisphereLight('white', '#1b2636'));

export const camera = new THREE.PerspectiveCamera(40);
camera.position.set(0, 14, 17);
camera.lookAt(0, -0.5, 0);
