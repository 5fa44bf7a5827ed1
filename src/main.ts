// The composition root: it hands the commands the parts that they may not import, and owns the process.
import type { Host } from './commands/kit/context.ts';
import { sourceStack } from './commands/kit/exit.ts';
import { type OutputStream, writingWhole } from './commands/kit/outlet.ts';
import { watchOutput } from './commands/kit/output-watch.ts';
import { startProgram } from './commands/program.ts';

declare const LOTDESK_VERSION: string;
declare const LOTDESK_COMMIT: string;
declare const ENGINE_FLAGS: string;

const interrupts = ['SIGINT', 'SIGTERM', 'SIGHUP'];

const stalledLinkMs = 2000;

/** A pipe's reader is waited for; a terminal that has stalled is not. */
const flushed = (stream: OutputStream) =>
  new Promise((resolve) => {
    stream.write('', resolve);
    if (stream.isTTY) setTimeout(resolve, stalledLinkMs);
  });

const host: Host = {
  version: LOTDESK_VERSION,
  commit: LOTDESK_COMMIT,
  systemPolicy: process.platform === 'win32' ? 'C:\\ProgramData\\lotdesk\\policy.yaml' : '/etc/lotdesk/policy.yaml',
  async openConsole(request) {
    const { showConsole } = await import('./screens/console.tsx');
    // Smaller steps keep a console small, but would slow a large file. Only now, as bytecode fits one set of flags.
    (await import('node:v8')).setFlagsFromString('--heap-growing-percent=50');
    return showConsole(request);
  },
  sandbox: {
    serve: async (options) => (await import('./sandbox/process.ts')).serve(options),
    statement: async (folder) => (await import('./sandbox/process.ts')).statement(folder),
    attach: async (folder) =>
      (await import('./sandbox/process.ts')).attach(folder, [
        import.meta.filename,
        'sandbox',
        '--data',
        folder,
        '--while-attached',
      ]),
  },
  onOutputClosed: watchOutput,
  onInterrupt(listener) {
    for (const signal of interrupts) process.on(signal, listener);
    return () => {
      for (const signal of interrupts) process.off(signal, listener);
    };
  },
};

async function tuneEngine(): Promise<void> {
  // First, because Node's precompiled modules no longer fit once a flag has changed.
  await Promise.all([
    import('node:http'),
    import('node:crypto'),
    import('node:perf_hooks'),
    import('node:fs/promises'),
  ]);
  (await import('node:v8')).setFlagsFromString(ENGINE_FLAGS);
}

function crash(error: unknown): never {
  console.error(sourceStack(error));
  process.exit(1);
}

async function main(): Promise<void> {
  process.on('uncaughtException', crash);
  // conf's writer would die of this signal, before the write that raised it could be reported.
  process.on('SIGXFSZ', () => {});
  // A run that is left waiting for nothing must not pass for a success.
  process.exitCode = 1;
  if (!process.argv.includes('--help')) await tuneEngine();
  const streams = {
    // Opened only for a command that reads it.
    get stdin() {
      return process.stdin;
    },
    stdout: writingWhole(process.stdout),
    stderr: writingWhole(process.stderr),
    env: process.env,
  };
  const exitCode = await startProgram(process.argv.slice(2), streams, host);
  await Promise.all([streams.stdout, streams.stderr].map(flushed));
  // A hub socket on a dead link would otherwise keep the process for minutes.
  process.exit(exitCode);
}

void main();
