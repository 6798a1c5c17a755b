// Races the built package against its peers. The arguments are the words of words.mjs.

import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { main, root } from '../scripts/lib/shell.mjs';
import { drawChart } from './chart.mjs';
import { runInChromium } from './chromium.mjs';
import { progress } from './report.mjs';
import { runSections } from './run.mjs';
import { parseWords } from './words.mjs';

const CHART = 'docs/performance.svg';

await main(async () => {
  const choice = parseWords(process.argv.slice(2));
  console.log(`Node ${process.versions.node}, on ${cpus()[0]?.model.trim() ?? process.arch}.\n`);
  const frames = await (choice.chromium ? runInChromium(choice) : runSections(choice));
  if (choice.chart) {
    writeFileSync(join(root, CHART), drawChart(frames));
    progress(`drew ${CHART}`);
  }
  progress(`done in ${Math.round(process.uptime())} s`);
});
