// The playground as static files, in www/dist.

import { join } from 'node:path';
import { root, runPackage, say } from './shell.mjs';

export function buildSite() {
  say('Building the playground into www/dist');
  runPackage('vite', 'vite', ['build', 'www', '--logLevel', 'warn']);
}

/** Serves the files on a free port, under a path that the build knows nothing of. */
export async function serveSite() {
  const { preview } = await import('vite');
  const server = await preview({
    root: join(root, 'www'),
    base: '/any/path/',
    appType: 'mpa',
    logLevel: 'error',
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { address: String(server.resolvedUrls?.local[0]), close: () => server.close() };
}
