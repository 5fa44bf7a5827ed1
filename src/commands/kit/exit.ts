import { ExpectedError, GuardError, InputError, SignedOutError, TransportError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { type Io, PipeClosed } from './io.ts';
import { sourceStack } from './stack.ts';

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
} as const;

export function exitCodeOf(error: unknown): number {
  if (error instanceof InputError) return exitCodes.usage;
  if (error instanceof GuardError) return exitCodes.guard;
  if (error instanceof SignedOutError) return exitCodes.signIn;
  return error instanceof TransportError ? exitCodes.unreachable : exitCodes.refused;
}

/** The one place where an error becomes a message and an exit code. Only a bug shows a stack. */
export function reportError(io: Io, error: unknown): number {
  if (error instanceof PipeClosed) return exitCodes.done;
  io.note(error instanceof ExpectedError ? error.text : sourceStack(error));
  if (error instanceof SignedOutError) io.note(t('请用 lotdesk login 登录', 'Sign in with lotdesk login'));
  return exitCodeOf(error);
}
