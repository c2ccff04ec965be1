// The page's clock and controls. The part of the address after # names the effect.
import init, { Gallery } from './motes_gallery.js';

/** After a stall, the effect slows down and does not leap. */
const LONGEST_STEP = 0.1;
/** Bloom costs by the pixel, and soft particles gain little from more than this many to a CSS pixel. */
const MAX_PIXEL_RATIO = 1.5;
const STATS_MILLISECONDS = 500;

const [canvas, nav, summary, stats, label, onGpu] = ['canvas', 'nav', '#summary', '#stats', 'label', 'input']
  .map((selector) => document.querySelector(selector));

/** @param {unknown} error */
function fail(error) {
  summary.textContent = `This page needs WebGPU or WebGL2, and has stopped: ${error}`;
  console.error(error);
}

/** @param {Gallery} gallery */
function play(gallery) {
  const names = Gallery.names();
  const name = names.find((name) => `#${name}` === location.hash) ?? names[0];
  const started = gallery.play(name, onGpu.checked);
  summary.textContent = started.summary.replaceAll('`', '');
  label.hidden = !(started.has_both_back_ends && gallery.is_webgpu());
  stats.dataset.backEnd = started.is_on_gpu ? 'GPU' : 'CPU';
  for (const link of nav.children) {
    link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
  }
  started.free();
}

/** @param {Gallery} gallery */
async function run(gallery) {
  let last = await new Promise(requestAnimationFrame);
  let sums = { since: last, frames: 0, milliseconds: 0 };
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
    // Setting the size clears the canvas, even if it is the same.
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const frame = gallery.frame(Math.min((now - last) / 1000, LONGEST_STEP), false);
    last = now;
    sums.frames += 1;
    sums.milliseconds += frame.step_milliseconds;
    if (now - sums.since > STATS_MILLISECONDS) {
      const step = (sums.milliseconds / sums.frames).toFixed(2);
      const work = stats.dataset.backEnd === 'GPU' ? 'to queue a step for the GPU' : 'a step on the CPU';
      const api = gallery.is_webgpu() ? 'WebGPU' : 'WebGL2';
      stats.textContent = `${frame.live.toLocaleString()} live · ${step} ms ${work} · ${api}`;
      sums = { since: now, frames: 0, milliseconds: 0 };
    }
    frame.free();
  }
}

async function main() {
  await init();
  const gallery = await Gallery.open(canvas);
  for (const name of Gallery.names()) {
    nav.append(Object.assign(document.createElement('a'), { href: `#${name}`, textContent: name.replace('_', ' ') }));
  }
  onhashchange = onGpu.onchange = () => play(gallery);
  canvas.onpointermove = ({ buttons, movementX, movementY }) => {
    if (buttons) gallery.orbit(movementX * 0.005, movementY * 0.005, 0);
  };
  canvas.addEventListener('wheel', ({ deltaY }) => gallery.orbit(0, 0, deltaY * -0.001), { passive: true });
  play(gallery);
  await run(gallery);
}

main().catch(fail);
