// The composition root: it hands the commands the parts that they may not import, and owns the process.
import { fileURLToPath } from 'node:url';
import type { Host } from './commands/context.ts';
import { watchOutput } from './commands/output-watch.ts';
import { runProgram } from './commands/program.ts';

declare const LOTDESK_VERSION: string;

const interrupts = ['SIGINT', 'SIGTERM', 'SIGHUP'];

const stalledLinkMs = 2000;

/** A pipe's reader is waited for; a terminal that has stalled is not. */
const flushed = (stream: NodeJS.WriteStream) =>
  new Promise((resolve) => {
    stream.write('', resolve);
    if (stream.isTTY) setTimeout(resolve, stalledLinkMs);
  });

const host: Host = {
  version: LOTDESK_VERSION,
  openConsole: async (request) => (await import('./screens/run.tsx')).runConsole(request),
  sandbox: {
    serve: async (options) => (await import('./sandbox/process.ts')).serve(options),
    attach: async (folder) =>
      (await import('./sandbox/process.ts')).attach(folder, [
        fileURLToPath(import.meta.url),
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

// A short run would otherwise wait for V8 to optimise the HTTP parser, which is WebAssembly; and the young heap stays small.
if (!process.argv.includes('--help'))
  (await import('node:v8')).setFlagsFromString('--liftoff-only --semi-space-growth-factor=1');

const exitCode = await runProgram(process.argv.slice(2), process, host);
await Promise.all([process.stdout, process.stderr].map(flushed));
// A hub socket on a dead link would otherwise keep the process for minutes.
process.exit(exitCode);
