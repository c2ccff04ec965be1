// The library in a host's frame, with pixels that are worked out by hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { APIS, decode, withPage } from './browser.mjs';

const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
const SIZE = { width: 64, height: 64 };

/** Gives `use` a function that calls a method of the `Host` in an animation frame, and one that takes a picture. */
function withHost(api, use) {
  return withPage(api, 'checks/blank', SIZE, async (page) => {
    await page.evaluate(async (size) => {
      const { default: init, Host } = await import('./motes_checks.js');
      await init();
      globalThis.host = await Host.open(Object.assign(document.querySelector('canvas'), size));
    }, SIZE);
    const call = (method, ...values) =>
      page.evaluate(async ([method, values]) => {
        await new Promise(requestAnimationFrame);
        return host[method](...values);
      }, [method, values]);
    assert.equal(await call('is_webgpu'), api === 'WebGPU');
    await use(call, async () => decode(await page.screenshot()));
  });
}

/** Draws frames until the material is drawn or refused. The host's blue must be there in every one. */
async function settle(call, picture) {
  for (let frame = 0; frame < 200; frame++) {
    const outcome = await call('frame');
    const { at } = await picture();
    assert.deepEqual(at(2, 2), BLUE, `the host's frame is broken, after "${outcome}"`);
    if (outcome !== 'pending') return { outcome, middle: at(32, 32) };
  }
  assert.fail('the browser never answered');
}

for (const api of APIS) {
  test(`${api}: a bad shader is an error with its own line, and the frame stays whole`, () =>
    withHost(api, async (call, picture) => {
      assert.equal(await call('frame'), 'drawn');
      assert.deepEqual((await picture()).at(32, 32), RED);

      await call('use_shader', 'fn shade(f: Fragment) -> vec4f {\n\n    return no_such_name;\n}');
      for (const _ of ['first', 'again']) {
        const { outcome, middle } = await settle(call, picture);
        assert.match(outcome, /a material's shader.*:3:12.*no_such_name/s);
        assert.deepEqual(middle, BLUE);
      }

      await call('use_shader', 'fn shade(f: Fragment) -> vec4f { return f.color.grba; }');
      assert.deepEqual(await settle(call, picture), { outcome: 'drawn', middle: GREEN });
    }));

  test(`${api}: a texture that cannot be used is an error, and the frame stays whole`, () =>
    withHost(api, async (call, picture) => {
      await call('use_bad_texture');
      assert.match((await settle(call, picture)).outcome, /a material's texture/);
    }));

  test(`${api}: soft particles fade against the scene`, () =>
    withHost(api, async (call, picture) => {
      await call('soft_frame');
      const { at } = await picture();
      assert.ok(Math.abs(at(24, 32)[0] - 64) <= 1, `a quarter of red is ${at(24, 32)}`);
      assert.deepEqual(at(40, 32), RED);
    }));

  test(`${api}: nothing panics for want of a thread, a clock or a disk`, () =>
    withHost(api, async (call) => {
      const blocks = 'needs a platform that can block';
      assert.deepEqual(await call('platform_report'), [
        'parallel: 100000',
        'unseeded file: 50',
        'load: Err(Io)',
        `offscreen: drawing offscreen ${blocks}`,
        `open_device: waiting for a device ${blocks}`,
        ...(api === 'WebGPU'
          ? ['prewarm: worked', `wait: waiting for the GPU ${blocks}`, `read_back: waiting for the GPU ${blocks}`]
          : ["gpu: beyond the device's limits"]),
      ]);
    }));
}

test('WebGPU: a shader that only the browser refuses is an error with its own line', () =>
  withHost('WebGPU', async (call, picture) => {
    const lines = [
      'fn shade(f: Fragment) -> vec4f {',
      '    if f.uv.x > 0.5 {',
      '        return textureSample(motes_sprite, motes_sprite_sampler, f.uv);',
      '    }',
      '    return f.color;',
      '}',
    ];
    await call('use_shader', lines.join('\n'));
    assert.match((await settle(call, picture)).outcome, /a material's shader.*:3:16.*uniform control flow/s);
  }));

test('WebGPU: a part whose default is the largest float is stepped on the GPU', () =>
  withHost('WebGPU', async (call, picture) => {
    await call('gpu_frame');
    assert.deepEqual((await picture()).at(32, 32), RED);
  }));
