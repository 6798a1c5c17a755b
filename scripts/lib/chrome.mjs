import { findChrome } from './setup.mjs';

/**
 * Headless, and able to draw WebGL without a GPU.
 * @param {string[]} flags
 */
export async function launchChrome(...flags) {
  const { chromium } = await import('playwright-core');
  const args = ['--enable-unsafe-swiftshader', '--disable-quic', ...flags];
  return chromium.launch({ executablePath: findChrome(), args });
}
