// Measures garbage by the growth of the JavaScript heap. Node only.

import { getHeapStatistics } from 'node:v8';
import { median } from './timing.mjs';

/** @param {() => unknown} work */
function heapGrowthIn(work) {
  const before = getHeapStatistics().used_heap_size;
  work();
  return getHeapStatistics().used_heap_size - before;
}

/**
 * The bytes that one call allocates, less what the measuring itself allocates. A round in which the heap shrinks is
 * left out, because the collector ran in it, and the median leaves out other disturbances.
 * @param {() => unknown} work
 * @param {number} rounds
 * @param {() => void} [prepare] Runs before each round, and is not measured.
 */
export function garbageOf(work, rounds, prepare) {
  const samples = Array.from({ length: rounds }, () => {
    prepare?.();
    return [heapGrowthIn(work), heapGrowthIn(() => {})];
  });
  const undisturbed = samples.filter((growths) => growths.every((growth) => growth >= 0));
  return median(undisturbed.map(([withWork, without]) => withWork - without)) ?? Number.NaN;
}
