import { buildPackage, printSize } from './lib/package.mjs';
import { main } from './lib/shell.mjs';

await main(async () => {
  await buildPackage();
  printSize();
});
