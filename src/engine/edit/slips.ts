// What looks like a slip of the finger.
import type { Money } from '../../domain/money.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { defineGuard, defineTrait, hit } from '../write/guard.ts';

export interface Slip {
  text: Phrase;
  /** What a person types to say that it is meant. */
  figure: string;
  /** It protects a player, so a script that nobody watches sends it all the same. */
  onlyAsks?: boolean;
}

export const slips = defineTrait<readonly Slip[]>();

export const slip = defineGuard({
  code: 'slip',
  label: t('数字', 'figures'),
  passedBy: 'accept',
  stops: "settings, a member's balance, a rebate's amount",
  when: 'It looks like a [slip](settings.md#slips), or a rebate is more than twice what was earned.',
  appliesTo(change) {
    const found = slips.all(change).flat();
    return found.length > 0 && found;
  },
  check: (found, _facts, { front }) => ({
    ...hit(
      joined(
        found.map(({ text }) => text),
        t('；', '; '),
      ),
    ),
    figure: found.length > 1 ? 'yes' : found[0]?.figure,
    isMild: front.name === 'command' && found.every(({ onlyAsks }) => onlyAsks),
  }),
});

/** A slip if the new figure is at least `times` the old one, or that much smaller: a point lost, or a zero too many. */
export function farFigure(
  from: Money,
  to: Money,
  { times = 5, label }: { times?: number; label?: Phrase } = {},
): Slip[] {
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
  return [{ text: joined([label, to.text, how]), figure: to.text }];
}
