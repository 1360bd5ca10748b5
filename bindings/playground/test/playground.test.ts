// Drives the built page in headless Chromium, as a visitor would. The clicks are at places of the
// sample as the first view shows it. With TAUT_SCREENSHOTS set to a folder, it leaves pictures there.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { NavMap } from 'taut-navigation';
import { preview } from 'vite';

const inPlayground = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const server = await preview({
  root: inPlayground('.'),
  preview: { host: '127.0.0.1', port: 0 },
  logLevel: 'error',
});
const address = server.resolvedUrls?.local[0] ?? '';
const executablePath =
  process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
const page = await browser.newPage({ viewport: { width: 1120, height: 680 } });
page.setDefaultTimeout(120_000);
after(() => Promise.all([browser.close(), server.close()]));

const faults: string[] = [];
page.on('pageerror', ({ message }) => faults.push(message));
page.on(
  'request',
  (request) =>
    request.url().includes(address.slice(0, -1)) ||
    request.url().startsWith('data:') ||
    faults.push(request.url()),
);

type Pixel = [number, number];
const courtyard: Pixel = [535, 250];
const meadow: Pixel = [515, 370];
const southWall: Pixel = [596, 322];

const textOf = async (id: string) => (await page.textContent(`#${id}`)) ?? '';
const waitFor = (id: string, text: RegExp) => page.locator(`#${id}`, { hasText: text }).waitFor();
const baked = () => page.locator('#baking').waitFor({ state: 'hidden' });

async function use(tool: string, ...pixels: Pixel[]): Promise<void> {
  await page.getByLabel(tool, { exact: true }).check();
  for (const pixel of pixels) await page.mouse.click(...pixel);
}

async function screenshot(name: string): Promise<void> {
  if (process.env.TAUT_SCREENSHOTS)
    await page.screenshot({ path: `${process.env.TAUT_SCREENSHOTS}/${name}.png` });
}

async function downloadedMap(): Promise<Buffer> {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Download map').click(),
  ]);
  return readFileSync(await download.path());
}

async function drop(name: string, bytes: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, numbers]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(numbers)], fileName));
      return transfer;
    },
    [name, [...bytes]] as const,
  );
  await page.dispatchEvent('#stage', 'drop', { dataTransfer });
  await baked();
}

test('it opens on the sample, with a path and a walking crowd', async () => {
  await page.goto(address);
  await waitFor('path-figures', /long/);
  await waitFor('crowd-figures', /80 of 80 moving/);
  await screenshot('sample');
  await page.getByText('Clear', { exact: true }).click();
});

test('a clicked path heeds crates, doors and a fallen wall', async () => {
  await use('Path', courtyard, meadow);
  const direct = parseFloat(await textOf('path-figures'));
  await page.getByLabel('South gate').uncheck();
  assert.ok(parseFloat(await textOf('path-figures')) > direct + 5);
  await page.getByLabel('East gate').uncheck();
  const shut = await textOf('path-figures');
  assert.ok(parseFloat(shut) > direct + 15, `over the north wall, but ${shut}`);
  await use('Knock down', southWall);
  await baked();
  const breached = parseFloat(await textOf('path-figures'));
  assert.ok(breached < parseFloat(shut) - 5);
  await use('Crate', [southWall[0] - 6, southWall[1] + 8]);
  assert.notEqual(parseFloat(await textOf('path-figures')), breached);
  await screenshot('breach');
  await page.getByLabel('South gate').check();
});

test('a crowd is spawned and sent, and arrives', async () => {
  await use('Spawn', courtyard);
  await waitFor('crowd-figures', /^0 of 40/);
  await use('Send', meadow);
  await waitFor('crowd-figures', /^40 of 40/);
  await waitFor('crowd-figures', /^0 of 40/);
  await screenshot('crowd');
});

test('a new size of agent is baked, and the crowd carries over', async () => {
  await page.getByLabel('Radius').fill(Math.log(0.25).toFixed(4));
  await baked();
  assert.equal((await NavMap.load(await downloadedMap())).profile().info.radius, 0.25);
  assert.match(await textOf('crowd-figures'), /of 40/);
});

test('a bad file gets a message, and the last level stays', async () => {
  const before = await downloadedMap();
  const cases = [
    ['cut.taut', before.subarray(0, 500), /cut short/],
    ['notes.glb', Buffer.from('hello'), /not glTF/],
    ['empty.obj', Buffer.from('# Nothing.'), /no triangles/],
    ['wall.obj', Buffer.from('v 0 0 0\nv 0 9 0\nv 0 9 9\nf 3 2 1\n'), /nothing is walkable/],
    ['<b>.png', Buffer.from(''), /^<b>\.png cannot be opened: .*\.obj/],
  ] as const;
  for (const [name, bytes, message] of cases) {
    await drop(name, bytes);
    assert.match(await textOf('message'), message);
  }
  await screenshot('bad-file');
  assert.equal(await textOf('level-name'), 'The keep');
  assert.deepEqual(await downloadedMap(), before);
});

test('it opens OBJ, glTF and .taut files', async () => {
  const files = [
    'maps/samples/yard.obj',
    'tests/fuzz/seeds/gltf/gltfpack-default.glb',
    'tests/fixtures/keep-1.taut',
  ];
  for (const file of files) {
    const name = file.split('/').at(-1) ?? '';
    await drop(name, readFileSync(inPlayground(`../../${file}`)));
    assert.deepEqual([await textOf('level-name'), await textOf('message')], [name, '']);
  }
});

test('it stands a level up if z is its up axis', async () => {
  await drop('deck.obj', Buffer.from('v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n'));
  await page.getByLabel('Drops and jumps').uncheck();
  await baked();
  const { isYUp, area } = (await NavMap.load(await downloadedMap())).profile().info;
  assert.deepEqual([await textOf('message'), isYUp, Math.round(area)], ['', false, 67]);
});

test('nothing threw, and nothing was fetched from elsewhere', () => {
  assert.deepEqual(faults, []);
});
