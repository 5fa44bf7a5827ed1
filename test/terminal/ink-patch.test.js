import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import measureText from '../../node_modules/ink/build/measure-text.js';
import Output from '../../node_modules/ink/build/output.js';
import wrapText from '../../node_modules/ink/build/wrap-text.js';
import { createEmulator } from '../support/emulator.js';
import { frameOf } from './ink-frame.js';

const some = (fields) => fc.record(fields, { requiredKeys: [] });
const between = (min, max) => fc.integer({ min, max });
const seldom = (rare, usual) => fc.constantFrom(...Array(12).fill(usual), rare);
const words = fc.string({
  unit: fc.constantFrom('a', '7', ' ', '张', '，', '𠮷', '─', '✓', '¥', '…', 'é', '🍋', '\n'),
  maxLength: 10,
});
const style = some({
  color: fc.constantFrom('red', 'green'),
  backgroundColor: fc.constant('blue'),
  bold: fc.boolean(),
  inverse: fc.boolean(),
  wrap: fc.constantFrom('wrap', 'truncate'),
});
const span = fc.record({ text: style, children: fc.tuple(words) });
const text = fc.record({ text: style, children: fc.array(fc.oneof(words, span), { minLength: 1, maxLength: 3 }) });
const layout = some({
  flexDirection: fc.constantFrom('row', 'column'),
  justifyContent: fc.constantFrom('flex-end', 'space-between'),
  flexGrow: between(0, 1),
  flexShrink: between(0, 1),
  width: between(12, 40),
  height: seldom(2, undefined),
  paddingLeft: between(0, 2),
  marginLeft: between(0, 2),
  marginTop: seldom(-1, 1),
  borderStyle: fc.constantFrom('single', 'bold', undefined),
  overflowY: fc.constant('hidden'),
  overflowX: seldom('hidden', 'visible'),
});
const boxOf = (child) => fc.record({ box: layout, children: fc.array(child, { minLength: 1, maxLength: 3 }) });
const trees = boxOf(fc.oneof(text, boxOf(fc.oneof(text, boxOf(text)))));

/** The two spell the same styles with different escape codes, so frames are compared as a terminal shows them. */
async function cellsOf(frame) {
  const [columns, rows] = [200, frame.split('\n').length];
  const { write, terminal } = createEmulator(columns, rows);
  // Ink itself tears escape codes in a box of no width, which the emulator would log.
  terminal.options.logLevel = 'off';
  await write(frame.replaceAll('\n', '\r\n'));
  return Array.from({ length: rows }, (_row, y) =>
    Array.from({ length: columns }, (_cell, x) => {
      const cell = terminal.buffer.active.getLine(y).getCell(x);
      const marks = [cell.getFgColor(), cell.getBgColor(), cell.isBold(), cell.isInverse()].join();
      return (cell.getChars() || ' ') + (marks === '-1,-1,0,0' ? '' : `<${marks}>`);
    })
      .join('')
      .trimEnd(),
  );
}

test("the patched Ink's frames equal stock Ink's", async () => {
  const stock = new Worker(new URL('./ink-frame.js', import.meta.url), { workerData: 'stock' });
  onTestFinished(() => stock.terminate());
  const longWay = vi.spyOn(Output.prototype, 'getByCells');
  const numRuns = 200;
  await fc.assert(
    fc.asyncProperty(trees, between(30, 90), async (tree, columns) => {
      stock.postMessage([tree, columns]);
      const [expected] = await once(stock, 'message');
      expect(await cellsOf(frameOf(tree, columns))).toEqual(await cellsOf(expected));
    }),
    { numRuns },
  );
  // Frames that the patch hands back to Ink prove little.
  expect(longWay.mock.calls.length).toBeLessThan(numRuns * 0.7);
});

const wrapped = vi.hoisted(() => []);
vi.mock('wrap-ansi', async (original) => {
  const { default: wrapAnsi } = await original();
  return { default: (...given) => wrapped.push(given[0]) && wrapAnsi(...given) };
});

function aClockTicks(use) {
  for (let second = 0; second < 3000; second++) for (const shown of [`tick ${second}`, 'in use']) use(shown);
}

test("Ink's cache of sizes keeps what is in use, and lets go of the rest", () => {
  const [inUse, old] = [measureText('in use'), measureText('shown once')];
  aClockTicks(measureText);
  expect(measureText('in use')).toBe(inUse);
  expect(measureText('shown once')).not.toBe(old);
});

test("Ink's cache of wrapped text keeps what is in use, and lets go of the rest", () => {
  const wrap = (shown) => wrapText(shown, 4, 'wrap');
  wrap('shown once');
  aClockTicks(wrap);
  wrap('shown once');
  expect(wrapped.filter((shown) => !shown.startsWith('tick ')).slice(-3)).toEqual([
    'shown once',
    'in use',
    'shown once',
  ]);
});
