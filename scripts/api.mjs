import { updateApiReport } from './lib/api-report.mjs';
import { buildPackage } from './lib/package.mjs';
import { main, say } from './lib/shell.mjs';

await main(async () => {
  await buildPackage();
  updateApiReport();
  say('Updated api/');
});
