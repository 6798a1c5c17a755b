// A root of React Three Fiber with no renderer, whose frames and pointer events come from the caller.

import { advance, createRoot, events, extend } from '@react-three/fiber';
import * as THREE from 'three';

export const SIZE = { width: 400, height: 300, top: 0, left: 0 };

extend(/** @type {any} */ (THREE));

/** @param {THREE.Camera} camera */
export async function headlessRoot(camera) {
  /** @type {any} */
  const canvas = { ...SIZE, addEventListener() {}, removeEventListener() {} };
  const gl = {
    render: (/** @type {THREE.Scene} */ scene) => scene.updateMatrixWorld(),
    setSize() {},
    setPixelRatio() {},
  };
  const root = createRoot(canvas);
  await root.configure({ gl, events, size: SIZE, dpr: 1, frameloop: 'never', camera: /** @type {any} */ (camera) });
  /** @type {import('@react-three/fiber').RootStore} */
  let store;
  let time = 0;
  return {
    /** @param {import('react').ReactNode} element */
    render(element) {
      store = root.render(element);
    },
    state: () => store.getState(),
    frame: () => advance(++time / 60, true, store.getState()),
    /**
     * @param {keyof import('@react-three/fiber').Events} name
     * @param {number} offsetX
     * @param {number} offsetY
     */
    fire(name, offsetX, offsetY) {
      store.getState().events.handlers?.[name](/** @type {any} */ ({ offsetX, offsetY, pointerId: 1 }));
    },
    unmount: () => root.unmount(),
  };
}
