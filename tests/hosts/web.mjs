// Serves an app's files, and reads what its pages show.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { openPage } from '../support/browser.mjs';

/** `headers` gives those to set for a path. */
export async function serve(folder, headers = () => ({})) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers(request.url))) response.setHeader(name, value);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { address: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

/** What a page shows, and the errors that it logged. */
export async function visit(browser, address) {
  const { page, errors } = await openPage(browser);
  try {
    await page.goto(address);
    return { shown: JSON.parse(await page.locator('output').textContent()), errors };
  } catch (cause) {
    throw new Error(`${address} showed nothing, and logged ${JSON.stringify(errors)}`, { cause });
  } finally {
    await page.close();
  }
}

export async function assertShows(browser, address, shown) {
  assert.deepEqual(await visit(browser, address), { shown, errors: [] });
}
