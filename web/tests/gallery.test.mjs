// The gallery's page, and each of its effects against the picture of the native example.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { test } from 'node:test';
import { APIS, TARGET, decode, withPage } from './browser.mjs';

/** A native example draws at this size, and shrinks its picture to half. */
const SIZE = { width: 1440, height: 810 };
const STEP = 1 / 60;

/** The share of pixels that may be off by more than 12 of 255. Two rasterisers differ at edges and in thin streaks. */
const MAX_DIFFERENT = 0.004;

function shareOfDifferentPixels(large, native) {
  let different = 0;
  for (let y = 0; y < native.height; y++) {
    for (let x = 0; x < native.width; x++) {
      const block = [[0, 0], [1, 0], [0, 1], [1, 1]].map(([right, down]) => large.at(2 * x + right, 2 * y + down));
      const mean = (channel) => block.reduce((sum, pixel) => sum + pixel[channel], 0) / 4;
      different += native.at(x, y).some((value, channel) => Math.abs(value - mean(channel)) > 12);
    }
  }
  return different / (native.width * native.height);
}

/** It runs in the page. It plays an effect up to the moment of its picture, as the native example does. */
async function play([name, wantsGpu, step]) {
  const { best_moment, is_on_gpu } = gallery.play(name, wantsGpu);
  if (is_on_gpu !== wantsGpu) return null;
  const length = Math.round(best_moment / step) - 1;
  const times = Array.from({ length }, () => gallery.frame(step, true).step_milliseconds);
  let frame;
  // A sort group on the GPU needs the bounds, which come with the first count.
  for (let dt = step; !frame || frame.pending_draws > 0 || frame.live < 100; dt = 0) {
    await new Promise(requestAnimationFrame);
    frame = gallery.frame(dt, false);
  }
  return { live: frame.live, milliseconds: times.slice(-25).reduce((sum, time) => sum + time) / 25 };
}

for (const api of APIS) {
  test(`${api}: each effect looks as it does natively`, (suite) =>
    withPage(api, 'site/blank', SIZE, async (page) => {
      const names = await page.evaluate(async (size) => {
        const { default: init, Gallery } = await import('./motes_gallery.js');
        await init();
        globalThis.gallery = await Gallery.open(Object.assign(document.querySelector('canvas'), size));
        return Gallery.names();
      }, SIZE);
      let onGpu = 0;
      for (const [name, wantsGpu] of names.flatMap((name) => [[name, false], [name, true]])) {
        const played = await page.evaluate(play, [name, wantsGpu, STEP]);
        if (!played) continue;
        onGpu += wantsGpu;
        const backEnd = wantsGpu ? 'GPU' : 'CPU';
        await suite.test(`${name} on the ${backEnd}`, async (run) => {
          const picture = await page.screenshot();
          await writeFile(`${TARGET}/pictures/${name}-${api}-${backEnd}.png`, picture);
          const share = shareOfDifferentPixels(decode(picture), decode(await readFile(`${TARGET}/pictures/${name}.png`)));
          const { live, milliseconds } = played;
          run.diagnostic(`${(100 * share).toFixed(3)}% differ; ${live} live; ${milliseconds.toFixed(2)} ms a step`);
          assert.ok(share <= MAX_DIFFERENT);
        });
      }
      assert.equal(onGpu, api === 'WebGPU' ? 8 : 0);
    }));

  test(`${api}: the page plays, and follows its links and its switch`, () =>
    withPage(api, 'site/index.html#rain', { width: 800, height: 450 }, async (page) => {
      const says = (text) => page.locator('#stats', { hasText: text }).waitFor();
      // From the GPU, a count of hundreds shows that its reports come back.
      await says(api === 'WebGPU' ? /\d{3} live.*for the GPU · WebGPU/ : /\d{3} live.*on the CPU · WebGL2/);
      assert.equal(await page.locator('label').isVisible(), api === 'WebGPU');
      if (api === 'WebGPU') {
        await page.locator('input').uncheck();
        await says('on the CPU · WebGPU');
      }
      await page.getByRole('link', { name: 'campfire' }).click();
      await page.locator('#summary', { hasText: 'A campfire' }).waitFor();
      await page.mouse.wheel(0, 100);
      await says(/^[1-9],\d{3} live/);
      await page.screenshot({ path: `${TARGET}/pictures/page-${api}.png` });
    }));
}
