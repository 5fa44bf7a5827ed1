import xterm from '@xterm/headless';

/** A terminal emulator, for reading what bytes do to a screen. */
export function createEmulator(columns, rows) {
  const terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  return {
    terminal,
    write: (bytes) => new Promise((resolve) => terminal.write(bytes, resolve)),
    lines: () =>
      Array.from({ length: terminal.rows }, (_, y) =>
        terminal.buffer.active
          .getLine(y + terminal.buffer.active.baseY)
          .translateToString(true)
          .trimEnd(),
      ),
  };
}
