import { eachLineShortened, en, joined, type Phrase, t } from '../text/phrase.ts';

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
    super(eachLineShortened(text));
  }
}

/** A safety rule stopped the work; nothing was sent. */
export class GuardError extends ExpectedError {}

export const readOnlyNotice = t('只读模式：不能修改', 'Read-only mode: nothing can be changed');

export class SignedOutError extends ExpectedError {
  constructor(text: Phrase = t('未经授权请求', 'Not authorised')) {
    super(text);
  }
}

/** The server has looked at a sign-in's name, password and code, and said no. */
export class WrongPasswordError extends SignedOutError {}

/** The call was answered 401, and the sign-in has been renewed since: it may be sent once more. */
export class RenewedError extends SignedOutError {}

/** What is known of a request that failed. */
export type Fate =
  /** It never left. */
  | 'unsent'
  /** The server stopped it ahead of the handler. */
  | 'turnedAway'
  /** A rate limiter stopped it, as far as can be told without a look. */
  | 'throttled'
  /** The handler ended, and said that it had not done it. */
  | 'declined'
  /** The handler ended, before or after its commit. */
  | 'ended'
  /** It may have run, or may still be running. */
  | 'open';

/** The answer is no. */
export class RefusedError extends ExpectedError {
  constructor(
    text: Phrase,
    /** Left out only where we ourselves refuse. */
    readonly fate: Fate = 'unsent',
    readonly status?: number,
  ) {
    super(text);
  }
}

/** No readable answer came. */
export class TransportError extends ExpectedError {
  /** It could not connect before its deadline. */
  tookAllTheTime = false;

  constructor(
    text: Phrase,
    readonly kind: 'unreachable' | 'timeout' | 'dropped' | 'unreadable' | 'throttled',
    /** What stood in the way, where that is known. */
    readonly obstacle?: 'proxy' | 'tls' | 'redirect' | 'gateway' | 'rate-limit',
  ) {
    super(text);
  }
}

/** A bare 404: the server has no such call. */
export class NoSuchCallError extends TransportError {}

/** The call may be made again after a wait. */
export class ThrottledError extends TransportError {
  constructor(
    text: Phrase,
    readonly waitMs: number,
    /** We ourselves kept it back. */
    readonly unsent = false,
  ) {
    super(text, 'throttled', 'rate-limit');
  }
}

export function fateOf(error: unknown): Fate {
  if (error instanceof RefusedError) return error.fate;
  if (error instanceof RenewedError) return 'turnedAway';
  if (error instanceof ThrottledError) return error.unsent ? 'unsent' : 'throttled';
  if (error instanceof TransportError) return error.kind === 'unreachable' ? 'unsent' : 'open';
  const isOurs = [InputError, GuardError, SignedOutError].some((kind) => error instanceof kind);
  return isOurs ? 'unsent' : 'open';
}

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
  EROFS: t('文件系统只读', 'the file system is read-only'),
  ENOSPC: t('磁盘已满', 'the disk is full'),
  EDQUOT: t('磁盘配额已用完', 'the disk quota is used up'),
  EFBIG: t('文件超过大小上限', 'the file is over the size limit'),
};

export const explainFileError = (path: string, error: unknown): Phrase =>
  joined([path, fileCauses[errorCode(error) ?? ''] ?? explain(error)], ': ');

export function existing<Row>(row: Row | null | undefined, what: Phrase): Row {
  if (row) return row;
  throw new RefusedError(joined([t('找不到', 'Not found:'), what]));
}

/** The row of an action that works on one. */
export const theRow = <Row>([row]: readonly Row[]): Row => existing(row, t('这一行', 'the row'));
