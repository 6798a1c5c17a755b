// The long forms of the tests in tests/trust/, and the fuzzers. All of them, or those named: `npm run stress -- model`.

import { buildPackage } from './lib/package.mjs';
import { need } from './lib/setup.mjs';
import { main, run } from './lib/shell.mjs';
import { MINUTE, runNodeTests, runStages } from './lib/stages.mjs';

const FUZZ_SECONDS = process.env.SWEEPCAST_FUZZ_SECONDS ?? '600';

/** @param {string} name */
const longTest = (name) => async () => {
  await buildPackage();
  process.env.SWEEPCAST_STRESS = '1';
  runNodeTests(`tests/trust/${name}.test.mjs`, [`--test-timeout=${30 * MINUTE}`]);
};

/** @param {string} target */
const fuzzer = (target) => () => {
  need('Rust', 'cargo-fuzz');
  // The crate has no unsafe code for a sanitizer to watch, and without one stable Rust will do.
  const build = ['--sanitizer', 'none', '--debug-assertions'];
  run('cargo', ['fuzz', 'run', ...build, target, '--', `-max_total_time=${FUZZ_SECONDS}`, '-timeout=10']);
};

await main(() =>
  runStages({
    // First, while the PATH still leads to the machine's own Rust.
    'fuzz-building': fuzzer('building'),
    'fuzz-geometry-bytes': fuzzer('geometry_bytes'),
    'fuzz-state-bytes': fuzzer('state_bytes'),
    'fuzz-convex': fuzzer('convex'),
    'fuzz-calls': fuzzer('calls'),
    model: longTest('model'),
    properties: longTest('properties'),
    limits: longTest('limits'),
    'out-of-memory': longTest('out-of-memory'),
    soak: longTest('soak'),
  }),
);
