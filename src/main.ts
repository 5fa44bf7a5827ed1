// The composition root: it hands the commands the parts that they may not import, and owns the process.
import { fileURLToPath } from 'node:url';
import type { Host } from './commands/context.ts';
import { watchOutput } from './commands/output-watch.ts';
import { runProgram } from './commands/program.ts';

declare const LOTDESK_VERSION: string;

const interrupts = ['SIGINT', 'SIGTERM', 'SIGHUP'];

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

const exitCode = await runProgram(process.argv.slice(2), process, host);
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write('', flushed))),
);
// A hub socket on a dead link would otherwise keep the process for minutes.
process.exit(exitCode);
