import { type RenderCallback, useStore } from '@react-three/fiber';
import { useLayoutEffect, useRef } from 'react';

/**
 * A `useFrame` that runs after the other callbacks of the default priority, so that it sees what they have moved. A higher
 * priority would do that too, but it would also stop Fiber from rendering.
 */
export function useEndOfFrame(callback: () => void): void {
  const store = useStore();
  const latest = useRef(callback);
  useLayoutEffect(() => {
    latest.current = callback;
  });
  useLayoutEffect(() => {
    const subscribe = () => store.getState().internal.subscribe(ref, 0, store);
    const run: RenderCallback = ({ internal: { subscribers } }) => {
      latest.current();
      // Fiber calls them in the order that they subscribed in, so a component that mounts later comes after this one.
      const at = subscribers.findIndex((subscriber) => subscriber.ref === ref);
      if (at < 0 || subscribers[at + 1]?.priority !== 0) return;
      unsubscribe();
      unsubscribe = subscribe();
    };
    const ref = { current: run };
    let unsubscribe = subscribe();
    return () => unsubscribe();
  }, [store]);
}
