import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, onTestFinished } from 'vitest';
import { App } from '../../src/screens/console.tsx';
import { burstGapMs } from '../../src/ui/terminal/keyboard.ts';
import { Terminal } from '../../src/ui/terminal/terminal.ts';
import { openDesk } from './desk.js';

export const keys = {
  enter: '\r',
  tab: '\t',
  escape: '\x1b',
  backspace: '\x7f',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  ctrl: (letter) => String.fromCharCode(letter.charCodeAt(0) - 96),
  paste: (text) => `\x1b[200~${text}\x1b[201~`,
};

/** The real console on ink-testing-library, with the real terminal layer between it and the keys. */
export function openConsole(
  desk,
  { route, uid, language = 'zh', columns = 100, rows = 30, session = desk.session(), ...more } = {},
) {
  const input = new PassThrough();
  const output = Object.assign(new PassThrough(), { columns, rows });
  let bytes = '';
  output.on('data', (chunk) => {
    bytes += chunk;
  });
  const terminal = new Terminal(input, output, { colour: true });
  const ink = render(null);
  let frame = '';
  let painted = '';
  Object.defineProperty(ink.stdout, 'columns', { get: () => output.columns });
  ink.stdout.write = (written) => {
    if (written && !written.startsWith('\x1b[?')) frame = written;
    terminal.frames.write(written);
  };
  terminal.sendToWidget = ink.stdin.write;
  terminal.on('painted', () => {
    painted = frame;
  });
  terminal.open();
  const setup = {
    session,
    route,
    uid,
    language,
    profileName: 'default',
    options: desk.options,
    adopt: (made) => made,
    ...more,
  };
  ink.rerender(<App terminal={terminal} setup={setup} />);
  onTestFinished(() => {
    terminal.close();
    ink.unmount();
    ink.cleanup();
  });

  const text = () => stripVTControlCharacters(painted);
  const screen = {
    session,
    terminal,
    text,
    /** Everything that the terminal was sent. */
    bytes: () => bytes,
    line: (part) =>
      text()
        .split('\n')
        .find((line) => line.includes(part)) ?? '',
    type: (...typed) => void input.write(Buffer.concat(typed.map((part) => Buffer.from(part)))),
    sees: (expected) => expect.poll(text).toMatch(expected),
    seesNo: (expected) => expect.poll(text).not.toMatch(expected),
    /** Waits for a confirmation whose checks have ended: until then, one of them can take the `y` away. */
    asks: () => screen.sees(/^(?![\s\S]*(核对中：|Checking: ))[\s\S]*y \/ n/),
    async confirm() {
      await screen.asks();
      await screen.burstEnds();
      screen.type('y');
    },
    /** Waits until a key would no longer be taken for part of what was typed last. */
    burstEnds: () =>
      expect.poll(() => performance.now() - (terminal.keyboard.handled[0]?.at ?? 0)).toBeGreaterThan(burstGapMs),
    /** Esc, waiting until it has been told from the start of a sequence. */
    async escape() {
      const handled = new Promise((resolve) => {
        const listener = ({ name }) => name === 'escape' && resolve(terminal.keyboard.off('key', listener));
        terminal.keyboard.on('key', listener);
      });
      screen.type(keys.escape);
      await handled;
    },
  };
  return screen;
}

/** A desk, and its console at 80×24 once it shows `ready`. */
export async function openScreen(route, ready, more) {
  const desk = await openDesk();
  const screen = openConsole(desk, { route, columns: 80, rows: 24, ...more });
  await screen.sees(ready);
  return { desk, screen };
}
