// Serves every example, after getting what they need. Set PORT to choose the port.

import { fileURLToPath } from 'node:url';
import { buildPackage } from '../scripts/lib/package.mjs';
import { need } from '../scripts/lib/setup.mjs';
import { main, say } from '../scripts/lib/shell.mjs';

await main(async () => {
  await buildPackage();
  need("the examples' packages");
  // Not imported above, since they can be loaded only by now.
  const [{ createServer }, { startServer }] = await Promise.all([import('vite'), import('./server/server.mjs')]);
  const pages = await createServer({
    root: fileURLToPath(new URL('.', import.meta.url)),
    appType: 'mpa',
    // The package is a link to this repository, which has engines of its own. An installed one needs no setting.
    resolve: { dedupe: ['three', 'react', '@react-three/fiber', '@babylonjs/core'] },
    server: {
      port: Number(process.env.PORT ?? 5173),
      proxy: { '/game': { target: (await startServer()).address, ws: true } },
    },
  });
  await pages.listen();
  say(`The examples are at ${pages.resolvedUrls?.local[0]}`);
});
