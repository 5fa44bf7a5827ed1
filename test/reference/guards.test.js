// This writes the tables of docs/guards.md under `npm run docs`, and otherwise fails when they are stale.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { guards } from '../../src/operations/team/guards.ts';

const groups = {
  nobody: 'Nobody can pass these',
  accept: 'You can pass these with `--accept CODE`, or in the console',
  console: 'Your own limits, which you can pass for one item in the console',
  default: 'These only warn, unless `--hold-flagged` is given',
};

const cellsOf = ({ code, stops, when, checkAll }) => [
  `\`${code}\``,
  stops + (checkAll ? ' (the whole run)' : ''),
  when,
];

/** Padded, as the formatter would leave it. */
function table(heading, rows) {
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [heading, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

test('docs/guards.md is current', async () => {
  const tables = Object.entries(groups).map(([group, title]) => {
    const rows = guards.filter(({ passedBy }) => passedBy === group).map(cellsOf);
    return `### ${title}\n\n${table(['Code', 'Stops', 'When'], rows)}`;
  });
  const page = readFileSync(new URL('../../docs/guards.md', import.meta.url), 'utf8');
  await expect(
    page.replace(/(<!-- guards.*-->)[\s\S]*(<!-- \/guards -->)/, (_, start, end) =>
      [start, ...tables, end].join('\n\n'),
    ),
  ).toMatchFileSnapshot('../../docs/guards.md');
});
