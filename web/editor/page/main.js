import init, { start } from './motes_editor_page.js';

/** The editor's own shortcuts, which the browser would otherwise act on too. */
const TAKEN_KEYS = ['d', 'e', 'l', 'o', 's', 'y'];

const [canvas, status] = ['canvas', 'p'].map((selector) => document.querySelector(selector));

canvas.addEventListener('keydown', (event) => {
  const isCommand = event.ctrlKey || event.metaKey;
  const isAddressBar = event.key === 'l' && !event.shiftKey;
  if (isCommand && !isAddressBar && TAKEN_KEYS.includes(event.key.toLowerCase())) event.preventDefault();
});

try {
  await init();
  await start(canvas);
  status.remove();
  canvas.focus();
} catch (error) {
  status.textContent = `This page needs WebGPU or WebGL2, and has stopped: ${error}`;
  console.error(error);
}
