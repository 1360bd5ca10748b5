// Joins the page's controls to the playground.

import { mainFileOf, readLevel } from './open-level.js';
import { chosenSize, chosenTool, element, showHint, showMessage, showSizeFigures } from './panel.js';
import { Playground } from './playground.js';
import { sampleLevel } from './sample.js';
import { Stage } from './stage.js';

// A press that moves farther than this, in pixels, turns the camera and is no click.
const maxClickTravel = 5;

window.addEventListener('error', ({ error, message }) =>
  showMessage(error instanceof Error ? error.message : message),
);

const canvas = element('stage', HTMLCanvasElement);
const picker = element('files', HTMLInputElement);
const stage = new Stage(canvas);
const playground = new Playground(stage);

function on(id: string, type: 'click' | 'input' | 'change', listener: () => void): void {
  element(id, HTMLElement).addEventListener(type, listener);
}

function openFiles(list: FileList | null | undefined): void {
  const files = [...(list ?? [])];
  if (files.length === 0) return;
  const file = mainFileOf(files);
  playground.open(file.name, () => readLevel(file, files));
}

function download(): void {
  if (!playground.shown) return;
  const { level, file } = playground.shown;
  const href = URL.createObjectURL(new Blob([file]));
  Object.assign(document.createElement('a'), {
    href,
    download: `${level.name.replace(/\.\w+$/, '')}.taut`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

on('open', 'click', () => picker.click());
on('files', 'change', () => {
  openFiles(picker.files);
  picker.value = ''; // The same file may be picked again, once it has been mended.
});
on('sample', 'click', () => playground.open('The sample', sampleLevel));
on('download', 'click', download);
on('agent', 'input', () => {
  showSizeFigures(chosenSize());
  playground.resize(chosenSize());
});
on('tools', 'change', showHint);
on('message', 'click', () => showMessage());
on('clear', 'click', () => {
  playground.shown?.scene.game.clear();
  playground.shown?.scene.refresh();
});

for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle('dragging', type === 'dragover');
    if (type === 'drop') openFiles(event.dataTransfer?.files);
  });
}

let press: PointerEvent | undefined;
canvas.addEventListener('pointerdown', (event) => (press = event));
canvas.addEventListener('click', (event) => {
  if (!press || Math.hypot(event.x - press.x, event.y - press.y) > maxClickTravel) return;
  const target = playground.shown?.scene.click(event, chosenTool());
  if (target) playground.demolish(target);
});
canvas.addEventListener('pointermove', (event) => {
  if (event.buttons === 0 && chosenTool() === 'path') playground.shown?.scene.hover(event);
});

showHint();
stage.run((seconds) => playground.shown?.scene.update(seconds));
playground.open('The sample', sampleLevel);
