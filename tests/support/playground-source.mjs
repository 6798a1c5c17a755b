// Loads the playground's TypeScript in Node, for the parts that need no page.

import { createServer } from 'vite';

/** Returns all that the files export, and the package that they use, ready for calls. */
export async function importPlayground(...files) {
  const server = await createServer({
    root: 'www',
    logLevel: 'error',
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
  });
  const modules = await Promise.all(['sweepcast', ...files].map((file) => server.ssrLoadModule(file)));
  await server.close();
  await modules[0].init();
  return Object.assign({}, ...modules);
}
