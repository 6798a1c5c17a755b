import { use } from 'react';
import { World } from 'sweepcast/slim';

let isLoaded = false;
let loading: Promise<void> | undefined;

/** Suspends until the WebAssembly module is loaded. */
export function useModule(): void {
  isLoaded ||= !loading && canMakeWorld();
  if (isLoaded) return;
  // The import is dynamic, so that a program that has loaded `sweepcast/slim` never downloads the other entry.
  loading ??= import('sweepcast').then(({ init }) => init());
  use(loading);
}

function canMakeWorld(): boolean {
  try {
    new World().dispose();
    return true;
  } catch {
    return false;
  }
}
