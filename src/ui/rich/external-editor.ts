import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Terminal } from '../terminal/terminal.ts';

export const editorCommand = (): string =>
  process.env.VISUAL || process.env.EDITOR || (process.platform === 'win32' ? 'notepad' : 'vi');

/** The text after the operator's own editor has had it; undefined if that failed or was abandoned. */
export async function editExternally(terminal: Terminal, text: string): Promise<string | undefined> {
  const folder = await mkdtemp(join(tmpdir(), 'lotdesk-'));
  const path = join(folder, 'text.html');
  try {
    await writeFile(path, text, { mode: 0o600 });
    // Through the shell, as the variable may hold arguments: `code --wait`.
    const [code] = await terminal.lend(() =>
      once(spawn(`${editorCommand()} "${path}"`, { shell: true, stdio: 'inherit' }), 'exit'),
    );
    if (code !== 0) return undefined;
    const edited = await readFile(path, 'utf8');
    // Editors end the last line by themselves.
    return text.endsWith('\n') ? edited : edited.replace(/\r?\n$/, '');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
