// Builds the playground for any static host.

import { buildPackage } from './lib/package.mjs';
import { main } from './lib/shell.mjs';
import { buildSite } from './lib/site.mjs';

await main(async () => {
  await buildPackage();
  buildSite();
});
