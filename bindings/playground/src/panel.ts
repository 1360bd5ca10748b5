// The page's controls and figures.

import type { AgentSize } from './level.js';

export type Tool = 'path' | 'spawn' | 'send' | 'crate' | 'demolish';

const hints: Record<Tool, string> = {
  path: 'Click a start and then a goal. Drag to look round, and click a door to open or shut it.',
  spawn: 'Click to add a crowd.',
  send: 'Click to send everyone there.',
  crate: 'Click to drop a crate, or to take one away. It needs no bake.',
  demolish: 'Click a wall to knock it down. Only the tiles round it are baked again.',
};

// The least and the most of each slider, in metres.
const sliderRanges = { radius: [0.1, 2], height: [0.4, 5], climb: [0.05, 1.5] } as const;
const sliderNames = Object.keys(sliderRanges) as (keyof typeof sliderRanges)[];

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

const input = (id: string) => element(id, HTMLInputElement);

export const shortened = (number: number): number => Number(number.toPrecision(number < 1 ? 2 : 3));

export function show(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

export function showMessage(text?: string): void {
  show('message', text ?? '');
  element('message', HTMLElement).hidden = text === undefined;
}

export function showProgress(fraction?: number): void {
  element('baking', HTMLElement).hidden = fraction === undefined;
  element('progress', HTMLProgressElement).value = fraction ?? 0;
}

export function chosenTool(): Tool {
  return (document.querySelector<HTMLInputElement>('[name=tool]:checked')?.value ?? 'path') as Tool;
}

export function showHint(): void {
  show('hint', hints[chosenTool()]);
}

export function chosenSize(): AgentSize {
  const [radius, height, climb] = sliderNames.map((name) => shortened(Math.exp(input(name).valueAsNumber)));
  return { radius, height, climb, leaps: input('leaps').checked };
}

export function showSizeFigures(size: AgentSize): void {
  for (const name of sliderNames) show(`${name}-value`, String(shortened(size[name])));
}

/** The sliders are logarithmic. With no `metre`, the map cannot be baked again, and they are off. */
export function showSize(size: AgentSize, metre?: number): void {
  element('agent', HTMLFieldSetElement).disabled = metre === undefined;
  for (const name of sliderNames) {
    const [min, max] = sliderRanges[name].map((limit) => String(Math.log(limit * (metre ?? 1))));
    Object.assign(input(name), { min, max }).value = String(Math.log(size[name]));
  }
  input('leaps').checked = size.leaps;
  showSizeFigures(size);
}

export function showGates(
  gates: { name: string; isOpen: boolean }[],
  onToggle: (name: string) => void,
): void {
  const switches = gates.map(({ name, isOpen }) => {
    const label = Object.assign(document.createElement('label'), { className: 'switch' });
    label.append(
      name,
      Object.assign(document.createElement('input'), {
        type: 'checkbox',
        checked: isOpen,
        onchange: () => onToggle(name),
      }),
    );
    return label;
  });
  element('gates', HTMLElement).replaceChildren(...switches);
  element('gates-box', HTMLElement).hidden = gates.length === 0;
}
