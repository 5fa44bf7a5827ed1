import { exec } from 'node:child_process';
import { SignedOutError } from '../domain/errors.ts';
import { t } from '../text/phrase.ts';
import type { Settings } from './settings.ts';

const timeoutMs = 30_000;

/** The first line that the setting's command prints; empty without one. A failure shows neither it nor its output. */
export function commandSecret(settings: Settings, key: 'password-command' | 'code-command'): Promise<string> {
  const command = settings[key];
  if (!command) return Promise.resolve('');
  return new Promise((resolve, reject) => {
    const child = exec(command, { timeout: timeoutMs }, (error, stdout) => {
      if (!error) return resolve(stdout.split(/\r?\n/)[0] ?? '');
      const status = error.code ?? error.signal;
      reject(new SignedOutError(t(`${key} 执行失败（${status}）`, `${key} failed (${status})`)));
    });
    child.stdin?.end();
  });
}
