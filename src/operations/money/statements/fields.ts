import { parseDuration } from '../../../domain/duration.ts';
import { InputError } from '../../../domain/errors.ts';
import { type Field, field, optional } from '../../../engine/declare/fields.ts';
import { t } from '../../../text/phrase.ts';

const longestWindowDays = 7;

/** In milliseconds. */
const window: Field<number> = {
  label: t('收款与下单最多相隔', 'Most time between order and money'),
  kind: 'text',
  initial: '30m',
  parse(text) {
    const seconds = parseDuration(text);
    if (seconds <= longestWindowDays * 86_400) return seconds * 1000;
    throw new InputError(t(`最多 ${longestWindowDays} 天`, `At most ${longestWindowDays} days`));
  },
};

/** What both fronts ask beside the file. */
export const statementFields = {
  account: optional(
    field.text(t('收款账户', 'Account'), {
      hint: t('有几个账户时，给它起个名字', 'a name for it, if the house has several'),
      maxLength: 100,
    }),
  ),
  window,
};
