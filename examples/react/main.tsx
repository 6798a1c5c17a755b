import { Canvas, type ThreeEvent, useFrame } from '@react-three/fiber';
import { StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Collider, Collisions, useWorld } from 'sweepcast/react';
import type { Mesh } from 'three';

const GOLDEN_ANGLE = 2.39996;

/** One seed of a sunflower's spiral. It has no handlers, so it is static, and only the ball pairs with it. */
function Pillar({ index, isTouched }: { index: number; isTouched: boolean }) {
  const [radius, angle, height] = [0.8 * Math.sqrt(index + 8), index * GOLDEN_ANGLE, 1.1 + 0.4 * Math.sin(index)];
  return (
    <Collider type="convex" data={index} position={[radius * Math.cos(angle), height / 2, radius * Math.sin(angle)]}>
      <mesh>
        <cylinderGeometry args={[0.4, 0.4, height, 6]} />
        <meshStandardMaterial color={isTouched ? '#ffb03a' : '#6f9be0'} flatShading />
      </mesh>
    </Collider>
  );
}

function Garden({ pillars, onClear }: { pillars: number[]; onClear: (touched: number[]) => void }) {
  const ball = useRef<Mesh>(null);
  const [touched, setTouched] = useState<(number | undefined)[]>([]);
  const follow = ({ point }: ThreeEvent<PointerEvent>) => ball.current?.position.set(point.x, 1.2, point.z);
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a mesh is not an HTML element */}
      <mesh position-y={-0.2} onPointerMove={follow} onClick={() => onClear(touched as number[])}>
        <cylinderGeometry args={[8, 8, 0.4, 64]} />
        <meshStandardMaterial color="#39465c" />
      </mesh>
      <Collider<number>
        type="sphere"
        onEnter={({ other }) => setTouched((all) => [...all, other.data])}
        onExit={({ other }) => setTouched((all) => all.filter((index) => index !== other.data))}
      >
        <mesh ref={ball} position-y={1.2}>
          <sphereGeometry args={[1.1]} />
          <meshStandardMaterial color="#2dffb3" />
        </mesh>
      </Collider>
      {pillars.map((index) => (
        <Pillar key={index} index={index} isTouched={touched.includes(index)} />
      ))}
    </>
  );
}

function Census({ onCount }: { onCount: (count: number) => void }) {
  const world = useWorld();
  useFrame(() => onCount(world.size));
  return null;
}

function App() {
  const [pillars, setPillars] = useState([...Array(70).keys()]);
  const [colliders, setColliders] = useState(0);
  const clear = (touched: number[]) => setPillars((all) => all.filter((index) => !touched.includes(index)));
  return (
    <>
      <Canvas flat camera={{ position: [0, 13, 17], fov: 40 }}>
        <hemisphereLight args={['white', '#1b2636']} />
        <directionalLight position={[6, 12, 5]} intensity={2.2} />
        <Collisions>
          <Garden pillars={pillars} onClear={clear} />
          <Census onCount={setColliders} />
        </Collisions>
      </Canvas>
      <output>
        Pillars: {pillars.length}. Colliders: {colliders}.
      </output>
    </>
  );
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
