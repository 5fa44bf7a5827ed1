import { ExpectedError, SignedOutError } from '../../../domain/errors.ts';
import type { SettingKey } from '../../../state/settings.ts';
import { type Phrase, t } from '../../../text/phrase.ts';

export const sections = {
  connection: t('连接', 'Connection'),
  dialect: t('接口约定', 'Dialect'),
  hubs: t('实时连接', 'Hubs'),
  reads: t('读取调用', 'Reads'),
  openapi: t('OpenAPI 文档', 'OpenAPI document'),
  recording: t('网页端录制', 'Recording'),
  writes: t('写入', 'Writes'),
  server: t('服务器信息', 'Server information'),
};

export const statuses = {
  holds: t('符合', 'holds'),
  differs: t('不符', 'differs'),
  fixed: t('已修正', 'fixed'),
  unchecked: t('未检查', 'not checked'),
};

export interface Diagnosis {
  /** The same in both languages: a setting's key, a call, or a short name. */
  check: string;
  status: keyof typeof statuses;
  detail: Phrase;
  /** The value that the server was seen to honour, where the dialect has another. */
  proved?: { key: SettingKey; value: string };
  data?: unknown;
}

const finding =
  (status: Diagnosis['status']) =>
  (check: string, detail: Phrase = ''): Diagnosis => ({ check, status, detail });

export const holds = finding('holds');
export const differs = finding('differs');
export const unchecked = finding('unchecked');

export const emptyReply = (check: string): Diagnosis =>
  unchecked(check, t('有回应，但没有记录', 'it answers, but with no rows'));

export function proved(key: SettingKey, assumed: unknown, honoured: unknown): Diagnosis {
  const value = String(honoured);
  if (value === String(assumed)) return holds(key, value);
  const ours = assumed ?? '—';
  return {
    ...differs(key, t(`服务器用 ${value}，我们用 ${ours}`, `the server uses ${value}; we have ${ours}`)),
    proved: { key, value },
  };
}

/** A failure is a result here, unless it is a lost sign-in or a bug. */
export async function orFailure<T>(work: Promise<T>): Promise<T | ExpectedError> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof ExpectedError && !(error instanceof SignedOutError)) return error;
    throw error;
  }
}

export async function orNothing<T>(work: Promise<T>): Promise<T | undefined> {
  const result = await orFailure(work);
  return result instanceof ExpectedError ? undefined : result;
}
