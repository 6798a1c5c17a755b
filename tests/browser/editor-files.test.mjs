// Saving, opening and sharing, in Chrome and in Firefox.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertSameScene, inEachBrowser, linkTo } from '../support/editor-tabs.mjs';
import { sceneFile } from '../support/playground.mjs';

const SAMPLES = new URL('../scenes/', import.meta.url);
const SAMPLE = readFileSync(new URL('version-1.json', SAMPLES), 'utf8');
const BALL = { name: 'Ball', type: 'sphere', radius: 1 };

inEachBrowser((newProfile) => {
  for (const name of readdirSync(SAMPLES)) {
    const text = readFileSync(new URL(name, SAMPLES), 'utf8');

    test(`${name} opens whole as a link, as a file and after a reload`, async () => {
      const tab = await (await newProfile()).tab(linkTo(text));
      assert.match(await tab.notice(), /^Opened a shared scene/);
      assertSameScene(await tab.save(), text);
      await tab.click('New');
      assert.equal(await tab.open(text, name), `Opened "${name}".`);
      assertSameScene(await tab.save(), text);
      await tab.reload();
      assertSameScene(await tab.save(), text);
      assert.equal(tab.savedName, name);
    });
  }

  test('a file opens the same with a byte-order mark, CRLF or other indentation', async () => {
    const tab = await (await newProfile()).tab();
    const json = JSON.parse(SAMPLE);
    const utf16 = Buffer.from(`\ufeff${SAMPLE}`, 'utf16le');
    const variants = [
      `\ufeff${SAMPLE}`,
      SAMPLE.replaceAll('\n', '\r\n'),
      JSON.stringify(json, null, '\t'),
      `\n\n${JSON.stringify(json)}  `,
      utf16,
      Buffer.from(utf16).swap16(),
    ];
    for (const variant of variants) {
      assert.match(await tab.open(variant), /^Opened/);
      assertSameScene(await tab.save(), SAMPLE);
    }
    assert.deepEqual((await tab.texts('.log li')).sort(), [
      'begin Café ☕ <b>ball</b> "one" + Plank',
      'begin Floor + Wire',
      'begin Zone + Wire',
    ]);
  });

  test('a broken or oversized file gets its cause named, and the open scene stays', async () => {
    const tab = await (await newProfile()).tab();
    await tab.open(SAMPLE);
    const broken = [
      [SAMPLE.slice(0, 300), /^Cannot open "scene.json": it is not valid JSON/],
      [sceneFile([BALL, { ...BALL, radius: -1 }]), /in collider 2 \("Ball"\), radius must not be negative/],
      [Buffer.from(sceneFile([{ ...BALL, name: 'Café' }]), 'latin1'), /not UTF-8/],
      [SAMPLE.padEnd(80e6 + 1), /larger than the limit of 80 MB/],
    ];
    for (const [content, message] of broken) assert.match(await tab.open(content), message);
    assertSameScene(await tab.save(), SAMPLE);
  });

  test('a link from Share opens elsewhere, even at the end of a sentence in brackets', async () => {
    const sender = await (await newProfile()).tab();
    await sender.open(SAMPLE);
    await sender.click('Share');
    const link = await (await sender.page.waitForSelector('.share input')).evaluate(({ value }) => value);
    const receiver = await (await newProfile()).tab(`${new URL(link).hash}).`);
    assert.match(await receiver.notice(), /^Opened a shared scene/);
    assertSameScene(await receiver.save(), SAMPLE);
  });

  test('a link stays in the address until its scene is edited, with the own scene behind it', async () => {
    const profile = await newProfile();
    await (await profile.tab()).open(sceneFile([BALL]));
    const tab = await profile.tab(linkTo(SAMPLE));
    await tab.notice();
    await tab.reload();
    await tab.notice();
    await tab.click('Undo');
    assert.deepEqual(await tab.names(), ['Ball']);
    await tab.click('Redo', 'Ray');
    await tab.reload();
    assert.deepEqual([await tab.title(), (await tab.names()).length], ['Shared scene', 7]);
    assert.equal((await tab.scenes()).length, 2);
  });

  test('a link that is cut short, or that unpacks past the limit, is refused', async () => {
    const profile = await newProfile();
    const cut = await profile.tab(linkTo(SAMPLE).slice(0, -24));
    assert.match(await cut.notice(), /^Cannot open the link: it is cut short or damaged/);
    const swollen = await profile.tab(linkTo(Buffer.alloc(100e6, ' ')));
    assert.match(await swollen.notice(), /larger than the limit of 80 MB/);
    assert.equal((await swollen.names())[0], 'Ground');
  });
});
