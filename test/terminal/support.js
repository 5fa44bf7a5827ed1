import { onTestFinished } from 'vitest';
import { launcher } from '../support/program.js';
import { openPty } from '../support/pty.js';

function opened(words, desk, { env, ...options } = {}) {
  const screen = openPty(words, { columns: 80, rows: 24, ...options, env: { ...desk.env, ...env } });
  onTestFinished(screen.close);
  return screen;
}

/** The built program on a real pty. */
export const onPty = (desk, line, options) => opened([process.execPath, launcher, ...line.split(' ')], desk, options);

/** An interactive shell, in which `lotdesk` is the built program. */
export async function inShell(desk, options) {
  const screen = opened(['bash', '--norc', '--noprofile'], desk, {
    ...options,
    env: { PS1: 'ready> ', HISTFILE: '', ...options?.env },
  });
  screen.type(`alias lotdesk='"${process.execPath}" "${launcher}"'\r`);
  await screen.sees(/ready>$/m);
  return screen;
}
