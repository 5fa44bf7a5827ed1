// Bytes out: to stdout, or to a file that appears only when it is whole.

import { existsSync } from 'node:fs';
import { stringifyJson } from '../../domain/json.ts';
import { type Pieces, writeWholeFile } from '../../engine/export/file.ts';
import { Cancelled, type Tally, untilCancelled } from '../../engine/export/pages.ts';
import { cleanJson } from '../../text/clean.ts';
import type { Context } from './context.ts';
import { exitCodes } from './exit.ts';
import type { Io } from './io.ts';
import { fileOf, type OutputFlags } from './output-flags.ts';

/** On one line, unless it is indented. */
export const jsonText = (value: unknown, indent?: number): string => `${cleanJson(stringifyJson(value, indent))}\n`;

export const printJson = (io: Io, value: unknown, indent?: number): Promise<void> => io.write(jsonText(value, indent));

const progressStepMs = 200;

/** Keeps a line of progress on a terminal's stderr. Returns the way to clear it. */
function showProgress({ io }: Context, tally: Tally | undefined): () => void {
  const { stderr } = io.streams;
  if (!tally || !stderr.isTTY) return () => {};
  const timer = setInterval(() => stderr.write(`\r${io.say(tally.progress)}\x1b[K`), progressStepMs);
  return () => {
    clearInterval(timer);
    stderr.write('\r\x1b[K');
  };
}

/** A transfer list is being paid from, so nothing is written over it. */
export async function keepOpenList(context: Context, path: string): Promise<void> {
  if (!existsSync(path)) return;
  const account = (await import('./connection.ts')).sessionOptions(context);
  await account.policy.load();
  (await import('../../operations/money/transfers/list-file.ts')).refuseIfOpenList(account, path);
}

/** Writes a file whole. An interrupt leaves none, and sets the exit code. */
async function writeOutputFile(context: Context, path: string, pieces: Pieces, tally?: Tally): Promise<void> {
  await keepOpenList(context, path);
  const stop = new AbortController();
  const undo = [context.host.onInterrupt(() => stop.abort()), showProgress(context, tally)];
  try {
    await writeWholeFile(path, untilCancelled(pieces, stop.signal)).finally(() => undo.map((step) => step()));
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    context.io.note(error.text);
    context.exitCode = exitCodes.workRemains;
  }
}

export async function writeOutput(
  context: Context,
  flags: Pick<OutputFlags, 'output'>,
  pieces: Pieces,
  tally?: Tally,
): Promise<void> {
  const output = fileOf(flags);
  if (output !== undefined) return writeOutputFile(context, output, pieces, tally);
  for await (const piece of pieces) await context.io.write(piece);
}
