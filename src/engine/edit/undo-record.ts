// What the journal keeps of an edit, so that it can be reversed.
import type { EditedField } from '../../state/record/entry.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Field } from '../declare/fields.ts';
import { namesLocalFiles } from '../declare/uploads.ts';

/** An entry is read whole, so it must stay small. */
const longestKept = 20_000;

export const whyLost: Record<string, Phrase> = {
  secret: t('密码和密钥不记入日志，不能撤销', 'passwords and keys are not recorded, and have no undo'),
  long: t('超过 20,000 字，日志没有保存原文', 'it is over 20,000 characters, so the journal did not keep it'),
  cut: t('这条旧记录只留有摘要，没有完整的原值', 'this older entry has only an extract of the old value'),
  unclear: t('这条旧记录分不清是哪一项或原值是什么', 'this older entry does not tell the setting or its old value'),
};

export function recordOf(name: string, { kind }: Field<unknown>, from: string, to: string): EditedField {
  if (kind === 'secret') return { name, lost: 'secret' };
  if (Math.max(from.length, to.length) > longestKept) return { name, lost: 'long' };
  return { name, from, to: namesLocalFiles(kind, to) ? undefined : to };
}
