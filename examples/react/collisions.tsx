// A world for the components below it, and a hook that gives a mesh a collider.

import { useFrame } from '@react-three/fiber';
import { createContext, type ReactNode, type RefObject, use, useEffect, useState } from 'react';
import { type ColliderOptions, World } from 'sweepcast';
import { SceneColliders, shapeOf } from 'sweepcast/three';
import type { Mesh } from 'three';

/** A collider's data: told +1 when a touch begins, and −1 when it ends. */
type OnTouch = (change: number) => void;

function createCollisions() {
  const world = new World<OnTouch>();
  const tell = (change: number) => (a: number, b: number) => {
    world.data(a)?.(change);
    world.data(b)?.(change);
  };
  world.on('begin', tell(1));
  world.on('end', tell(-1));
  return { world, colliders: new SceneColliders(world) };
}

const Context = createContext<ReturnType<typeof createCollisions> | null>(null);

export function Collisions({ children }: { children: ReactNode }) {
  // StrictMode makes two and drops one. That needs no clean-up: the garbage collector frees a dropped world.
  const [collisions] = useState(createCollisions);
  useFrame(() => {
    collisions.colliders.sync();
    collisions.world.step();
  });
  return <Context value={collisions}>{children}</Context>;
}

export function useCollisions() {
  const collisions = use(Context);
  if (!collisions) throw new Error('This component must be inside <Collisions>');
  return collisions;
}

/** Gives the mesh a solid collider for as long as it is mounted, and says whether anything touches it. */
export function useCollider(ref: RefObject<Mesh | null>, { layers = 1, static: isStatic = false }: ColliderOptions) {
  const { colliders } = useCollisions();
  const [touches, setTouches] = useState(0);
  useEffect(() => {
    const mesh = ref.current;
    if (!mesh) return;
    const data: OnTouch = (change) => setTouches((count) => count + change);
    colliders.add(mesh, () => ({ ...shapeOf(mesh.geometry, 'convex'), layers, static: isStatic, data }));
    return () => colliders.remove(mesh);
  }, [colliders, ref, layers, isStatic]);
  return touches > 0;
}
