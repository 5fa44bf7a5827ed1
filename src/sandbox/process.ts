// The sandbox as a process of its own, and the way in which demos share one.
import { spawn } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock, waitForLock } from 'fs-native-extensions';

export interface ServeOptions {
  folder: string;
  /** Without one, the last port is used again if it is free, so that stored profiles still fit. */
  port?: number | undefined;
  reset?: boolean | undefined;
  lively: boolean;
  /** End when no demo is attached any longer. */
  whileAttached?: boolean | undefined;
}

export interface Served {
  url: string;
  /** Resolves when the last demo has left. */
  idle: Promise<void>;
  close(): Promise<void>;
}

function lock(folder: string, name: string): number | undefined {
  const file = openSync(join(folder, name), 'a+');
  if (tryLock(file)) return file;
  closeSync(file);
  return undefined;
}

function isHeld(folder: string, name: string): boolean {
  const file = lock(folder, name);
  if (file !== undefined) closeSync(file);
  return file === undefined;
}

function lastUrl(folder: string): string {
  const path = join(folder, 'url');
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

/** Serves the folder's data. If another process already does, gives that one's URL instead. */
export async function serve({
  folder,
  port,
  reset,
  lively,
  whileAttached,
}: ServeOptions): Promise<Served | { takenBy: string }> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const owner = lock(folder, 'owner.lock');
  if (owner === undefined) return { takenBy: lastUrl(folder) };

  const file = join(folder, 'sandbox.db');
  if (reset) for (const suffix of ['', '-wal', '-journal']) rmSync(file + suffix, { force: true });
  const { Sandbox } = await import('./sandbox.ts');
  const sandbox = new Sandbox({ file, lively });
  try {
    if (port !== undefined) await sandbox.start(port);
    else await sandbox.start(Number(lastUrl(folder).split(':')[2] ?? 0)).catch(() => sandbox.start(0));
  } catch (error) {
    await sandbox.close();
    throw error;
  }
  writeFileSync(join(folder, 'url'), sandbox.url);
  await waitForLock(openSync(join(folder, 'ready.lock'), 'a+'));

  const untilIdle = async () => {
    // The lock is kept, so that a demo that starts now waits for this process to end.
    while (!whileAttached || lock(folder, 'attached.lock') === undefined) await sleep(500, undefined, { ref: false });
  };
  return { url: sandbox.url, idle: untilIdle(), close: () => sandbox.close() };
}

/** The URL of the folder's sandbox, started by `command` if none runs. It stays up while this process lives. */
export async function attach(folder: string, command: string[]): Promise<string> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await waitForLock(openSync(join(folder, 'attached.lock'), 'a+'), { shared: true });
  const logPath = join(folder, 'sandbox.log');
  let ended = false;
  if (!isHeld(folder, 'owner.lock')) {
    const child = spawn(process.execPath, command, {
      detached: true,
      stdio: ['ignore', 'ignore', openSync(logPath, 'w')],
    });
    child.on('exit', () => {
      ended = true;
    });
    child.unref();
  }
  while (!isHeld(folder, 'ready.lock')) {
    if (ended && !isHeld(folder, 'owner.lock')) throw new Error(readFileSync(logPath, 'utf8').trim());
    await sleep(25);
  }
  return lastUrl(folder);
}

/** The statement of the sandbox that serves this folder; undefined if none does. */
export async function statement(folder: string): Promise<string | undefined> {
  if (!lastUrl(folder) || !isHeld(folder, 'ready.lock')) return undefined;
  return Buffer.from(await (await fetch(`${lastUrl(folder)}/sandbox/statement`)).arrayBuffer()).toString();
}
