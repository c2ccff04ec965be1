// Headless Chromium on a page of our own, with everything that it complains of.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

export const TARGET = fileURLToPath(new URL('../target', import.meta.url));

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const BLANK = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><canvas></canvas>';

/** Without the flags for WebGPU, Chromium has WebGPU's API and no adapter, as many real browsers do. */
const FLAGS = {
  WebGPU: ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader'],
  WebGL2: ['--enable-unsafe-swiftshader', '--use-angle=swiftshader'],
};
export const APIS = Object.keys(FLAGS);

/** Warnings of the browser about itself. WebGPU and WebGL report our mistakes as warnings too, so all others count. */
const HARMLESS = [/^No available adapters/, /GPU stall due to ReadPixels/, /^performance warning: READ-usage buffer/];

/**
 * Serves `web/target`, opens `path` in it, and calls `use` with the page. A folder's `blank` is an empty canvas.
 * It fails if the page has logged an error or a warning.
 */
export async function withPage(api, path, viewport, use) {
  const server = createServer(async ({ url }, response) => {
    const body = url.endsWith('/blank') ? BLANK : await readFile(join(TARGET, url)).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(url)] ?? 'text/html' }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim();
  const browser = await chromium.launch({ executablePath, args: FLAGS[api] });
  const complaints = [];
  try {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(300_000);
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type()) && !HARMLESS.some((known) => known.test(message.text()))) {
        complaints.push(message.text());
      }
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    await use(page);
  } finally {
    await browser.close();
    server.close();
    assert.deepEqual(complaints, []);
  }
}

export function decode(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  return { width, height, at: (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)] };
}
