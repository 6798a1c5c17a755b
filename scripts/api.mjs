import { updateApiReference } from './lib/api-reference.mjs';
import { updateApiReport } from './lib/api-report.mjs';
import { buildPackage } from './lib/package.mjs';
import { main, say } from './lib/shell.mjs';

await main(async () => {
  await buildPackage();
  updateApiReport();
  await updateApiReference();
  say('Updated api/ and docs/api.md');
});
