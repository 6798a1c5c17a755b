export { launchChrome } from '../../scripts/lib/chrome.mjs';

/** A page, and the list that collects its errors. */
export async function openPage(browser, options) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return { page, errors };
}
