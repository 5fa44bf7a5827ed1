// What looks like a slip of the finger.
import type { Money } from '../../domain/money.ts';
import { joined, labelled, type Phrase, t, zh } from '../../text/phrase.ts';
import { defineGuard, defineTrait, hit, type Scene, withTrait } from '../write/guard.ts';
import type { Change } from '../write/plan.ts';

export interface Slip {
  text: Phrase;
  /** What a person types to say that it is meant. */
  figure: string;
  /** It protects a player, so a script that nobody watches sends it all the same. */
  onlyAsks?: boolean;
}

export const slips = defineTrait<readonly Slip[]>();

/** Slips that depend on other rows, and so can come up while a confirmation stands open. */
export interface Weighed {
  found: readonly Slip[];
  again(): Promise<readonly Slip[]>;
}

/** The slips of one request of an edit, and of the whole edit, as last weighed. */
const partOfEdit = defineTrait<() => Record<'own' | 'all', readonly Slip[]>>();

export const slipsOf = (change: Change): Slip[] => slips.all(change).flat();

/** Ties requests together, so that a slip in one holds them all. What was weighed is told with the last. */
export function asOneEdit(requests: readonly Change[], weighed?: Weighed): Change[] {
  let latest = weighed?.found ?? [];
  return requests.map((request) => ({
    ...withTrait(
      request,
      partOfEdit(() => ({
        own: [...slipsOf(request), ...(request === requests.at(-1) ? latest : [])],
        all: [...requests.flatMap(slipsOf), ...latest],
      })),
    ),
    async recheck() {
      const [verdict, found = []] = await Promise.all([request.recheck?.(), weighed?.again()]);
      latest = found;
      return verdict;
    },
  }));
}

/** One answer covers every request of the edit, so each slip need only be told once. */
const isAnsweredWhole = ({ front, stage }: Scene) =>
  front.name === 'console' ? stage === 'review' : front.accept?.includes('slip');

const inWords = (found: readonly Slip[]) =>
  joined(
    found.map(({ text }) => text),
    t('；', '; '),
  );

export const slip = defineGuard({
  code: 'slip',
  label: t('数字', 'figures'),
  passedBy: 'accept',
  stops: "settings, a member's balance, a rebate's amount",
  when: 'It looks like a [slip](settings.md#slips), or a rebate is more than twice what was earned.',
  appliesTo(change, scene) {
    const found = partOfEdit.of(change)?.() ?? { own: slipsOf(change), all: slipsOf(change) };
    return (isAnsweredWhole(scene) ? found.own : found.all).length > 0 && found;
  },
  check: ({ own, all }, _facts, { front }) => ({
    ...hit(own.length > 0 ? inWords(own) : labelled(t('同一次修改里', 'Elsewhere in this edit'), inWords(all))),
    figure: all.length > 1 ? 'yes' : all[0]?.figure,
    instance: zh(inWords(all)),
    isMild: front.name === 'command' && all.every(({ onlyAsks }) => onlyAsks),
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
