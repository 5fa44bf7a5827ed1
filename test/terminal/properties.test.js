import chalk from 'chalk';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openEnvelope, readAnswer } from '../../src/api/http/envelope.ts';
import { paged, parseWire } from '../../src/api/http/wire.ts';
import { order } from '../../src/api/money/orders.ts';
import { ExpectedError } from '../../src/domain/errors.ts';
import { clean } from '../../src/text/clean.ts';
import { fit, graphemes, widthOf, wrap } from '../../src/text/width.ts';
import { edit } from '../../src/ui/editor/buffer.ts';
import { FrameWriter } from '../../src/ui/terminal/frame-writer.ts';
import { KeyDecoder } from '../../src/ui/terminal/keys.ts';
import { createEmulator } from '../support/emulator.js';

const letters = ['a', '7', ' ', '张', '三', '，', '。', '𠮷', '─', 'é'];
const emoji = ['🍋', '👨‍👩‍👧', '👍🏽', 'e\u0301'];
const textOf = (parts, maxLength = 12) =>
  fc.array(fc.constantFrom(...parts), { maxLength }).map((chosen) => chosen.join(''));

test('the key decoder gives the same keys however the bytes are split', () => {
  const typed = {
    a: 'a',
    张: '张',
    '🍋': '🍋',
    '\r': 'enter',
    '\x7f': 'backspace',
    '\x1b[A': 'up',
    '\x1bOB': 'down',
    '\x1b[5~': 'pageup',
    '\x1b[1;5C': 'ctrl+right',
    '\x1b[200~y\r\x1b[A中\x1b[201~': 'paste',
    '\x1bOp': '0',
    '\x1b[[E': undefined,
    '\x1b[3$': undefined,
    '\x1b[M y!': undefined,
    '\x1b]11;rgb:aa/cc/ee\x1b\\': undefined,
    '？': '?',
    '\x1b': 'escape',
  };
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...Object.keys(typed))),
      fc.infiniteStream(fc.integer({ min: 1, max: 5 })),
      (sequences, sizes) => {
        // Esc and then an arrow are the bytes of Alt with it.
        fc.pre(!/\x1b\x1b[[O][A-D]/.test(sequences.join('')));
        const decoder = new KeyDecoder();
        const keys = [];
        for (let bytes = Buffer.from(sequences.join('')); bytes.length > 0; ) {
          const size = sizes.next().value;
          keys.push(...decoder.feed(bytes.subarray(0, size), 0));
          bytes = bytes.subarray(size);
        }
        expect([...keys, ...decoder.flush(0)].map(({ name }) => name)).toEqual(
          sequences.flatMap((sequence) => typed[sequence] ?? []),
        );
      },
    ),
  );
});

test('the editor does what a list of graphemes would', () => {
  const steps = fc.array(
    fc.constantFrom(...letters, ...emoji, 'left', 'right', 'backspace', 'delete', 'home', 'end', 'ctrl+u', 'ctrl+k'),
    { maxLength: 40 },
  );
  fc.assert(
    fc.property(steps, (names) => {
      let buffer = { text: '', caret: 0 };
      const [before, after] = [[], []];
      const model = {
        left: () => after.unshift(...before.splice(-1)),
        right: () => before.push(...after.splice(0, 1)),
        backspace: () => before.pop(),
        delete: () => after.shift(),
        home: () => after.unshift(...before.splice(0)),
        end: () => before.push(...after.splice(0)),
        'ctrl+u': () => before.splice(0),
        'ctrl+k': () => after.splice(0),
      };
      for (const name of names) {
        buffer = edit(buffer, { name, text: model[name] ? '' : name }, false);
        if (model[name]) model[name]();
        else before.push(name);
      }
      expect(buffer).toEqual({ text: [...before, ...after].join(''), caret: before.join('').length });
    }),
  );
});

test("after any run of frames, the emulator's screen and styles equal the last one", async () => {
  const piece = fc.record({ text: textOf(letters, 6), style: fc.constantFrom('reset', 'inverse', 'red', 'bold') });
  const frames = fc.array(fc.array(fc.array(piece, { maxLength: 3 }), { minLength: 3, maxLength: 3 }), {
    minLength: 1,
    maxLength: 5,
  });
  await fc.assert(
    fc.asyncProperty(frames, async (run) => {
      const emulator = createEmulator(40, 3);
      const writer = new FrameWriter({ colour: true });
      for (const rows of run) {
        const frame = rows.map((pieces) => pieces.map(({ text, style }) => chalk[style](text)).join('')).join('\n');
        await emulator.write(writer.changes(frame, { columns: 40, rows: 3 }));
      }
      const last = run.at(-1);
      expect(emulator.lines()).toEqual(
        last.map((pieces) =>
          pieces
            .map(({ text }) => text)
            .join('')
            .trimEnd(),
        ),
      );
      for (const [y, pieces] of last.entries()) {
        const styles = pieces.flatMap(({ text, style }) => Array(widthOf(text)).fill(style));
        const styleAt = (x, cell = emulator.terminal.buffer.active.getLine(y).getCell(x)) =>
          cell.isInverse() ? 'inverse' : cell.isBold() ? 'bold' : cell.isFgDefault() ? 'reset' : 'red';
        // On a space, only the inverse style can be seen.
        const isSpace = (x) => !emulator.terminal.buffer.active.getLine(y).getCell(x).getChars().trim();
        const seen = (style, x) => (isSpace(x) && style !== 'inverse' ? 'reset' : style);
        expect(styles.map((_style, x) => seen(styleAt(x), x))).toEqual(styles.map(seen));
      }
    }),
    { numRuns: 100 },
  );
});

test('cutting, padding and wrapping keep to the width, and split no grapheme', () => {
  fc.assert(
    fc.property(textOf([...letters, ...emoji]), fc.integer({ min: 2, max: 15 }), (text, width) => {
      expect(widthOf(fit(text, width))).toBe(width);
      expect([...graphemes(fit(text, width))].every((grapheme) => [...letters, ...emoji, '…'].includes(grapheme))).toBe(
        true,
      );
      expect(wrap(text, width).every((line) => widthOf(line) <= width)).toBe(true);
      expect(wrap(text, width).join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
    }),
  );
});

test('a long text is split into the same graphemes as when it is segmented whole', () => {
  const parts = fc.array(fc.constantFrom(...letters, ...emoji, '🇨🇳', '\r\n'), { minLength: 150, maxLength: 400 });
  fc.assert(fc.property(parts, (chosen) => void expect([...graphemes(chosen.join(''))]).toEqual(chosen)));
});

test('cleaned text holds nothing that a terminal acts on', () => {
  fc.assert(
    fc.property(
      textOf(['a', '\x1b', '[', ']', '2J', '\x07', '\x9b', '\x9d', '\r', '\n', '\b', '\u202e', '\u2066', '\\']),
      (text) => {
        expect(clean(text)).not.toMatch(/[\x00-\x1f\x7f-\x9f\u202e\u2066]/);
      },
    ),
  );
});

test('a damaged reply is an explained error or a row set aside, or else carries the very amount that was sent', () => {
  const good = { id: 1, userId: 2, balance: 12.5, state: 0, inOrOut: true, payTime: '2026-12-25T08:00:00' };
  const reply = (row) => JSON.stringify({ succeeded: true, data: { rows: 1, data: [row] } });
  const altered = fc
    .tuple(fc.constantFrom(...Object.keys(good)), fc.jsonValue({ maxDepth: 1 }))
    .map(([key, value]) => reply({ ...good, [key]: value }));
  const cutOff = fc.nat(reply(good).length - 1).map((length) => reply(good).slice(0, length));
  fc.assert(
    fc.property(fc.oneof(altered, altered, cutOff, fc.json()), (text) => {
      let rows;
      let unreadable;
      try {
        ({ rows, unreadable } = parseWire(
          paged(order),
          openEnvelope(readAnswer({ status: 200, headers: {}, bytes: Buffer.from(text) }), 'test'),
          'test',
        ));
      } catch (error) {
        return void expect(error).toBeInstanceOf(ExpectedError);
      }
      if (unreadable) return void expect([rows.length, unreadable.length]).toEqual([0, 1]);
      const sent = JSON.parse(text).data.data[0].balance;
      expect([typeof sent === 'number' || /\d/.test(sent), Number(rows[0].balance.text)]).toEqual([
        true,
        Number(sent) + 0,
      ]);
    }),
    { numRuns: 1000 },
  );
});
