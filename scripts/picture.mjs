// Takes the README's picture of the playground.

import { join } from 'node:path';
import { launchChrome } from './lib/chrome.mjs';
import { buildPackage } from './lib/package.mjs';
import { need } from './lib/setup.mjs';
import { main, root, say } from './lib/shell.mjs';
import { buildSite, serveSite } from './lib/site.mjs';

const PICTURE = 'docs/playground.jpg';
const VIEWPORT = { width: 1360, height: 850 };
/** On the rim of the example's crate, so that the hit's normal stands clear of the gizmo. */
const CLICK = { x: 425, y: 450 };

await main(async () => {
  await buildPackage();
  need('Chrome');
  buildSite();
  const [browser, site] = [await launchChrome(), await serveSite()];
  try {
    // With reduced motion the scene opens paused, so the picture is the same each time.
    const page = await browser.newPage({ viewport: VIEWPORT, deviceScaleFactor: 1.5, reducedMotion: 'reduce' });
    await page.goto(site.address, { waitUntil: 'networkidle' });
    await page.getByRole('radio', { name: 'Crate' }).waitFor();
    await page.mouse.click(CLICK.x, CLICK.y);
    await page.getByText('Hit point').waitFor();
    await page.screenshot({ path: join(root, PICTURE), quality: 88 });
    say(`Wrote ${PICTURE}`);
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
});
