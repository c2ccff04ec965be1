// The editor's page, worked with keys, dropped files and downloads.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { APIS, TARGET, decode, withPage } from './browser.mjs';

const SIZE = { width: 1100, height: 620 };
const PAGE = 'site/editor/index.html';
/** Inside the viewport, and clear of its messages. */
const PICTURE = { x: 230, y: 60, width: 470, height: 320 };

const EFFECT = `// Red squares.
(version: 1, systems: [(
    name: "squares",
    emitters: [(rate: 40)],
    birth: [sphere(), spray(angle: 180, speed: 1), size(0.2)],
    material: (texture: "../art/red.png"),
)])
`;
const RED = PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([255, 0, 0, 255]) }));

/** Waits until the editor has drawn so many more frames. */
function frames(page, count = 4) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

async function started(page) {
  page.setDefaultTimeout(60_000);
  await page.waitForFunction(() => document.title.endsWith('– motes'));
  await frames(page);
}

async function press(page, keys) {
  await page.keyboard.press(keys);
  await frames(page);
}

async function dropEffect(page) {
  const files = [['squares.ron', [...Buffer.from(EFFECT)]], ['red.png', [...RED]]];
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, files);
  await page.dispatchEvent('canvas', 'drop', { dataTransfer });
  await page.waitForFunction(() => document.title.startsWith('squares.ron'));
  await frames(page, 12);
}

/** The files that some keys download, by their names. */
async function download(page, keys, count) {
  const files = {};
  const all = new Promise((resolve) => {
    page.on('download', async (file) => {
      files[file.suggestedFilename()] = await readFile(await file.path());
      if (Object.keys(files).length === count) resolve(files);
    });
  });
  for (const key of keys) await press(page, key);
  return Promise.race([all, page.waitForTimeout(120_000).then(() => assert.fail(`only ${Object.keys(files)} came`))]);
}

/** For each pixel of the viewport, whether it is mostly red. */
async function redPixels(page) {
  const { width, height, at } = decode(await page.screenshot({ clip: PICTURE }));
  return Array.from({ length: width * height }, (_, index) => at(index % width, Math.floor(index / width)))
    .map(([red, , blue]) => red > 120 && blue < red / 2);
}

const count = (pixels) => pixels.filter(Boolean).length;
const difference = (a, b) => count(a.map((pixel, index) => pixel !== b[index]));

for (const api of APIS) {
  test(`${api}: it opens on a playing effect, and edits, saves and exports a dropped one`, { timeout: 900_000 }, () =>
    withPage(api, PAGE, SIZE, async (page) => {
      await started(page);
      await frames(page, 12);
      const first = await redPixels(page);
      await writeFile(`${TARGET}/pictures/editor-${api}.png`, await page.screenshot());
      assert.ok(count(first) > 300 && difference(first, await redPixels(page)) > 100);

      await dropEffect(page);
      await press(page, 'Control+d');
      const saved = await download(page, ['Control+s'], 2);
      assert.deepEqual(saved['red.png'], RED);
      assert.match(saved['squares.ron'].toString(), /^\/\/ Red squares\.[^]*name: "squares 2"/);

      const exported = await download(page, ['Control+e', 'Enter'], 2);
      const { width, data } = PNG.sync.read(exported['squares-sheet.png']);
      assert.equal(width, 6 * 260);
      assert.ok(data[3] === 0 && data.some((value, index) => index % 4 === 3 && value === 255));
      assert.equal(JSON.parse(exported['squares-sheet.sheet.json']).frames.length, 36);
    }));
}

test('a link shows the same particles in another browser', async () => {
  let link;
  let sent;
  await withPage('WebGPU', PAGE, SIZE, async (page) => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await started(page);
    await dropEffect(page);
    await frames(page, 20);
    await press(page, 'ArrowRight');
    await page.mouse.move(400, 200);
    await page.mouse.down();
    await page.mouse.move(470, 230, { steps: 3 });
    await frames(page);
    await page.mouse.up();
    await press(page, 'Control+Shift+l');
    link = new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;
    sent = await redPixels(page);
  });
  await withPage('WebGL2', PAGE + link, SIZE, async (page) => {
    await started(page);
    await frames(page, 12);
    assert.ok(count(sent) > 1000, `${count(sent)} pixels are red`);
    assert.ok(difference(sent, await redPixels(page)) < 0.03 * count(sent));
    await press(page, 'ArrowRight');
    await press(page, 'ArrowRight');
    assert.ok(difference(sent, await redPixels(page)) > 0.1 * count(sent), 'two steps later it is another picture');
  });
});

test('leaving asks about unsaved work, and the next visit offers it', () =>
  withPage('WebGL2', PAGE, SIZE, async (page) => {
    await started(page);
    await dropEffect(page);
    await press(page, 'Space');
    await press(page, 'Control+d');
    await page.waitForTimeout(2000);
    const asked = [];
    page.on('dialog', (dialog) => dialog.accept().then(() => asked.push(dialog.type())));
    await page.reload();
    await started(page);
    assert.deepEqual(asked, ['beforeunload']);
    const saved = await download(page, ['Enter', 'Control+s'], 2);
    assert.match(saved['squares.ron'].toString(), /name: "squares 2"/);
  }));
