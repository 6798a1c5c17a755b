// Memory, garbage and the download.

import { downloadSize, kilobytes } from '../../scripts/lib/package.mjs';
import { bytes, printTable, progress, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { atMost } from '../targets.mjs';
import { probe } from '../watched.mjs';

const BYTES_EACH = 400;
const DOWNLOAD_BYTES = 200_000;

/** @param {number} size */
function judgeSwarm(size) {
  progress(`memory: ${whole(size)}`);
  const { settled, growth, frames, garbage, resultGarbage } = probe('memory-probe.mjs', size);
  return [
    atMost(`The module's memory for each collider, in a swarm of ${whole(size)}`, BYTES_EACH, settled / size, bytes),
    atMost(`Its growth over ${frames} more frames`, 0, growth, bytes),
    atMost("JavaScript garbage in a frame, against that of a step's result", resultGarbage, garbage, bytes),
  ];
}

/** @type {import('../run.mjs').Section} */
export function run({ sizes }) {
  const { script, module } = downloadSize();
  const verdicts = [
    ...chosenOr(sizes, [100_000]).flatMap(judgeSwarm),
    atMost('`sweepcast/slim` and its module, gzipped', DOWNLOAD_BYTES, script + module, kilobytes),
  ];
  printTable(
    '## Memory and size',
    verdicts.map(({ work, measured }) => ({ What: work, Size: measured })),
  );
  return { verdicts };
}
