import type { Money } from '../../domain/money.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Change } from './plan.ts';

export type Alarms = NonNullable<Change['alarms']>;

/** An alarm if the new figure is at least `times` the old one, or that much smaller: a point lost, or a zero too many. */
export function farFigure(
  from: Money,
  to: Money,
  { times = 5, label }: { times?: number; label?: Phrase } = {},
): Alarms {
  const [old, fresh] = [Number(from.text), Number(to.text)];
  if (old <= 0 || (fresh < old * times && fresh > old / times)) return [];
  const ratio = Math.max(fresh / old, old / fresh);
  const factor = Number(ratio.toFixed(ratio < 5 ? 1 : 0));
  const how =
    fresh > old
      ? t(`是原来的 ${factor} 倍`, `is ${factor} times the old figure`)
      : fresh > 0
        ? t(`只有原来的 1/${factor}`, `is 1/${factor} of the old figure`)
        : t('把它清零了', 'takes it to zero');
  return [{ text: joined([label, to.text, how]), answer: to.text }];
}

export function addAlarms(change: Change, more: Alarms): void {
  change.alarms = [...(change.alarms ?? []), ...more];
}
