import { useStore, useThree } from '@react-three/fiber';
import { createContext, createElement, type ReactElement, type ReactNode, use, useLayoutEffect, useMemo } from 'react';
import { SweepcastError, World } from 'sweepcast/slim';
import type { SceneColliders } from 'sweepcast/three';
import { useEndOfFrame } from './end-of-frame.js';
import { useModule } from './module.js';
import { forgetPointerHits, routePointerEvents } from './pointer-events.js';
import { Stage } from './stage.js';

export interface CollisionsProps<T = unknown> {
  /** A world of your own, for its options or to use it outside React. By default the component makes one. */
  world?: World<T>;
  /** While true, the colliders still follow the scene, but the world is not stepped. */
  paused?: boolean;
  children?: ReactNode;
}

const StageContext = createContext<Stage | undefined>(undefined);

/**
 * Gives its descendants a world, which it syncs and steps in each frame, after their `useFrame` callbacks. Fiber's pointer
 * events go through it. It suspends while the module loads, unless `init` has already finished.
 */
export function Collisions<T = unknown>({ world, paused = false, children }: CollisionsProps<T>): ReactElement {
  useModule();
  // React may drop a render, or unmount and mount again, so the garbage collector is left to free the world.
  const stage = useMemo(() => new Stage((world as World | undefined) ?? new World()), [world]);
  const { getState } = useStore();
  const raycaster = useThree((state) => state.raycaster);
  useLayoutEffect(() => stage.listen(), [stage]);
  useLayoutEffect(() => routePointerEvents(raycaster, stage, getState), [raycaster, stage, getState]);
  useEndOfFrame(() => {
    stage.sync();
    forgetPointerHits(raycaster);
    if (!paused) stage.world.step();
  });
  return createElement(StageContext, { value: stage }, children);
}

/** The world of the nearest `<Collisions>`. `T` is the type of its `data`. */
export function useWorld<T = unknown>(): World<T> {
  return useStage('useWorld').world as World<T>;
}

/** The `SceneColliders` of the nearest `<Collisions>`, which has `watch` on. */
export function useColliders<T = unknown>(): SceneColliders<T> {
  return useStage('useColliders').colliders as SceneColliders<T>;
}

export function useStage(user: string): Stage {
  const stage = use(StageContext);
  if (!stage) throw new SweepcastError('invalid-state', `${user} must be used inside <Collisions>`);
  return stage;
}
