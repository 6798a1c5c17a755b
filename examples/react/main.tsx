import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { StrictMode, useCallback, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { init } from 'sweepcast';
import { cameraOf } from 'sweepcast/three';
import type { Mesh } from 'three';
import { Collisions, useCollider, useCollisions } from './collisions.tsx';

const FLOOR = 2;
const GOLDEN_ANGLE = 2.39996;

function Floor() {
  const mesh = useRef<Mesh>(null);
  useCollider(mesh, { layers: FLOOR, static: true });
  return (
    <mesh ref={mesh} position-y={-0.2}>
      <cylinderGeometry args={[8, 8, 0.4, 64]} />
      <meshStandardMaterial color="#39465c" />
    </mesh>
  );
}

/** One seed of a sunflower's spiral. */
function Pillar({ index, onRemove }: { index: number; onRemove: (index: number) => void }) {
  const mesh = useRef<Mesh>(null);
  const isTouched = useCollider(mesh, { static: true });
  useEffect(() => {
    if (!isTouched) return;
    const remove = () => onRemove(index);
    addEventListener('click', remove);
    return () => removeEventListener('click', remove);
  }, [isTouched, index, onRemove]);

  const [radius, angle, height] = [0.8 * Math.sqrt(index + 8), index * GOLDEN_ANGLE, 1.1 + 0.4 * Math.sin(index)];
  return (
    <mesh ref={mesh} position={[radius * Math.cos(angle), height / 2, radius * Math.sin(angle)]}>
      <cylinderGeometry args={[0.4, 0.4, height, 6]} />
      <meshStandardMaterial color={isTouched ? '#ffb03a' : '#6f9be0'} flatShading />
    </mesh>
  );
}

/** Follows the point of the floor that is under the pointer. */
function Ball() {
  const mesh = useRef<Mesh>(null);
  useCollider(mesh, {});
  const { world } = useCollisions();
  const { camera, gl } = useThree();
  useEffect(() => {
    const follow = (event: PointerEvent) => {
      const hit = world.pickEvent(event, gl.domElement, cameraOf(camera), { mask: FLOOR });
      if (hit) mesh.current?.position.set(hit.point.x, 1.1, hit.point.z);
    };
    addEventListener('pointermove', follow);
    return () => removeEventListener('pointermove', follow);
  }, [world, camera, gl]);
  return (
    <mesh ref={mesh} position-y={1.1}>
      <sphereGeometry args={[1.1]} />
      <meshStandardMaterial color="#2dffb3" />
    </mesh>
  );
}

function Census({ onCount }: { onCount: (count: number) => void }) {
  const { world } = useCollisions();
  useFrame(() => onCount(world.size));
  return null;
}

function App() {
  const [pillars, setPillars] = useState([...Array(70).keys()]);
  const [colliders, setColliders] = useState(0);
  // The same function in every render, or the first pillar to go would replace the others' listeners in mid-click.
  const remove = useCallback((index: number) => setPillars((all) => all.filter((other) => other !== index)), []);
  return (
    <>
      <Canvas flat camera={{ position: [0, 13, 17], fov: 40 }}>
        <hemisphereLight args={['white', '#1b2636']} />
        <directionalLight position={[6, 12, 5]} intensity={2.2} />
        <Collisions>
          <Floor />
          <Ball />
          {pillars.map((index) => (
            <Pillar key={index} index={index} onRemove={remove} />
          ))}
          <Census onCount={setColliders} />
        </Collisions>
      </Canvas>
      <output>
        Pillars: {pillars.length}. Colliders: {colliders}.
      </output>
    </>
  );
}

await init();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
