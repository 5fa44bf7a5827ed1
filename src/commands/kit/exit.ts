import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { posix } from 'node:path';
import {
  ExpectedError,
  explainFileError,
  GuardError,
  InputError,
  SignedOutError,
  TransportError,
} from '../../domain/errors.ts';
import { labelled, t } from '../../text/phrase.ts';
import { type Io, OutputClosed } from './io.ts';

const placeInChunk = /(?<=\(|at (?:async )?)((?:\/|[A-Z]:\\).*\.cjs):(\d+):(\d+)/g;

/**
 * An error's stack, with source files and lines in place of the built chunks. The maps are read only here: Node's own
 * support would read them at every start, and does not see what bin/chunks.js loads.
 */
export function sourceStack(error: unknown): string {
  const stack = error instanceof Error && error.stack ? error.stack : String(error);
  return stack.replace(placeInChunk, (place, chunk: string, line: string, column: string) => {
    if (!existsSync(`${chunk}.map`)) return place;
    const map = new SourceMap(JSON.parse(readFileSync(`${chunk}.map`, 'utf8')));
    const found = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in found) || !found.originalSource) return place;
    return `${posix.join('dist', found.originalSource)}:${found.originalLine + 1}:${found.originalColumn + 1}`;
  });
}

export const exitCodes = {
  done: 0,
  refused: 1,
  usage: 2,
  guard: 3,
  signIn: 4,
  unreachable: 5,
  unknown: 6,
  workRemains: 7,
  checkFailed: 8,
  outputLost: 9,
} as const;

export function exitCodeOf(error: unknown): number {
  if (error instanceof InputError) return exitCodes.usage;
  if (error instanceof GuardError) return exitCodes.guard;
  if (error instanceof SignedOutError) return exitCodes.signIn;
  return error instanceof TransportError ? exitCodes.unreachable : exitCodes.refused;
}

/** The one place where an error becomes a message and an exit code. Only a bug shows a stack. */
export function reportError(io: Io, error: unknown): number {
  if (error instanceof OutputClosed) return exitCodes.done;
  io.note(error instanceof ExpectedError ? error.text : sourceStack(error));
  if (error instanceof SignedOutError) io.note(t('请用 lotdesk login 登录', 'Sign in with lotdesk login'));
  return exitCodeOf(error);
}

/** The exit code of a run that has ended, once what it could not print is counted. */
export function reportLostOutput(io: Io, exitCode: number, mayHaveWritten: boolean): number {
  const { failure } = io.out;
  if (!failure) return io.err.failure && exitCode === exitCodes.done ? exitCodes.outputLost : exitCode;
  io.warn(labelled(t('输出未能写完', 'The output could not be written'), explainFileError('stdout', failure)));
  if (mayHaveWritten) {
    io.warn(
      t(
        '已做的修改仍然有效；重做之前请先看 lotdesk audit list',
        'Any change that was made stands; see lotdesk audit list before repeating it',
      ),
    );
  }
  return exitCode === exitCodes.unknown ? exitCode : exitCodes.outputLost;
}
