import { en, joined, type Phrase, t } from '../text/phrase.ts';

/** A failure that we expect and can explain. Anything else is a bug, and shows a stack. */
export class ExpectedError extends Error {
  constructor(readonly text: Phrase) {
    super(en(text));
    this.name = new.target.name;
  }
}

/** Bad usage or input; nothing was sent. */
export class InputError extends ExpectedError {
  constructor(
    text: Phrase,
    /** The form field at fault. */
    readonly field?: string,
  ) {
    super(text);
  }
}

/** A safety rule stopped the work; nothing was sent. */
export class GuardError extends ExpectedError {}

export class SignedOutError extends ExpectedError {
  constructor(text: Phrase = t('未经授权请求', 'Not authorised')) {
    super(text);
  }
}

/** The server answered no. */
export class RefusedError extends ExpectedError {
  constructor(
    text: Phrase,
    /** Status 500 covers both a polite refusal and a crash after the commit. */
    readonly mayHaveRun = false,
  ) {
    super(text);
  }
}

/** No readable answer came. */
export class TransportError extends ExpectedError {
  constructor(
    text: Phrase,
    readonly kind: 'unreachable' | 'timeout' | 'dropped' | 'unreadable',
  ) {
    super(text);
  }

  get mayHaveRun(): boolean {
    return this.kind !== 'unreachable';
  }
}

export const mayHaveRun = (error: unknown): boolean =>
  error instanceof RefusedError || error instanceof TransportError
    ? error.mayHaveRun
    : !(error instanceof ExpectedError);

export function explain(error: unknown): Phrase {
  if (error instanceof ExpectedError) return error.text;
  return error instanceof Error ? error.message : String(error);
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const fileCauses: Record<string, Phrase> = {
  ENOENT: t('文件或目录不存在', 'no such file or folder'),
  EACCES: t('没有权限', 'permission denied'),
  EISDIR: t('这是一个目录', 'it is a folder'),
  ENOTDIR: t('路径中有一段不是目录', 'part of the path is not a folder'),
  ENOSPC: t('磁盘已满', 'the disk is full'),
};

export const explainFileError = (path: string, error: unknown): Phrase =>
  joined([path, fileCauses[errorCode(error) ?? ''] ?? explain(error)], ': ');
