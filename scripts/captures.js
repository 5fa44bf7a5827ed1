// Runs the built console on a pty and writes its inbox between the README's capture markers.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { openPty } from '../test/support/pty.js';

const readme = process.argv[2] ?? new URL('../README.md', import.meta.url);
const lotdesk = [process.execPath, fileURLToPath(new URL('../bin/lotdesk.js', import.meta.url))];

/** Keys to type, and what shows that they have worked. */
const steps = [
  ['', /● online[\s\S]*Withdrawals .* rows/],
  ['\x0e', /▌Inbox[\s\S]*▸[\s\S]*chat +\d/],
  ['jj', /balance \d/],
];

const markers = /(<!-- capture:inbox -->)[\s\S]*?(<!-- \/capture -->)/;
const text = readFileSync(readme, 'utf8');
if (!markers.test(text)) throw new Error('The README has no markers for the capture');

const folder = mkdtempSync(join(tmpdir(), 'lotdesk-captures-'));
const screen = openPty([...lotdesk, 'demo', '--lang', 'en'], {
  columns: 80,
  rows: 24,
  env: { LOTDESK_CONFIG_DIR: folder },
});
try {
  for (const [keys, expected] of steps) {
    screen.type(keys);
    await screen.sees(expected);
  }
  // Details arrive a moment after the screen that they belong to.
  await sleep(1000);
  const capture = screen.text().replace(/ +$/gm, '');
  writeFileSync(
    readme,
    text.replace(markers, (_, start, end) => [start, '', '```text', capture, '```', '', end].join('\n')),
  );
} finally {
  await screen.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
