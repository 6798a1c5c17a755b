import { buildPackage, checkSize } from './lib/package.mjs';
import { main } from './lib/shell.mjs';

await main(async () => {
  await buildPackage();
  checkSize();
});
