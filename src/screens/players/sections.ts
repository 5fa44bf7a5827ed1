// A player's facts as lines of a given width.

import { type LinePart, momentSpans } from '../../operations/money/orders/review-text.ts';
import type { LoadedStatement } from '../../operations/money/statements/loaded.ts';
import { whereaboutsParts } from '../../operations/money/whereabouts.ts';
import type { Dossier, SharedDetail, ValueOrFailure } from '../../operations/players/dossier.ts';
import { describeNote } from '../../operations/players/notes.ts';
import { clean } from '../../text/clean.ts';
import { joined, type Phrase, type Say, t } from '../../text/phrase.ts';
import { fit } from '../../text/width.ts';
import { flowedSpans, type Piece, widthOfPieces, wrapped } from '../../ui/Line.tsx';
import { loadingText } from '../kit/LoadNotice.tsx';

export interface PageLayout {
  say: Say;
  width: number;
  now: Date;
  statement?: LoadedStatement | undefined;
}

/** An item is the lines of one order, account or note. */
export type SectionItem = Piece[][];

export interface PageSection {
  title: Phrase;
  /** What the items cover. */
  scope?: Phrase | undefined;
  items: SectionItem[];
  /** Stands in their place while there are none. */
  notice: Piece;
}

/** Lines after the first are indented. */
export const wrappedPart = (part: LinePart, { say, width }: PageLayout): SectionItem =>
  flowedSpans(part, say, width - 2).map((line, at) => (at > 0 ? ['  ', ...line] : line));

function section<T>(
  title: Phrase,
  read: ValueOrFailure<T> | undefined,
  itemsOf: (value: T) => SectionItem[],
  scope?: Phrase,
): PageSection {
  if (!read) return { title, items: [], notice: { text: loadingText, tone: 'muted' } };
  if (read.failure !== undefined)
    return {
      title,
      items: [],
      notice: { text: joined([t('未能读取：', 'Could not be read:'), read.failure]), tone: 'bad' },
    };
  return { title, scope, items: itemsOf(read.value), notice: { text: t('无', 'none'), tone: 'muted' } };
}

/** The shared ones first. */
const linkItems = (links: readonly SharedDetail[], layout: PageLayout): SectionItem[] =>
  links
    .toSorted((a, b) => b.others.length - a.others.length)
    .map(({ label, value, detail, others, hasMore }) => {
      const count = `${others.length}${hasMore ? '+' : ''}`;
      const shared: LinePart = [
        { text: t(`! 与 ${count} 人共用`, `! shared with ${count}`), tone: 'warn' },
        ...others.map(({ id, name }) => ({ text: `${id} ${name}`, tone: 'warn' as const })),
      ];
      const own: LinePart = [{ text: label }, { text: value || '—', tone: 'accent' }, { text: detail }];
      return wrappedPart(count === '0' ? own : [...own, ...shared], layout);
    });

const onlyLatest = t('未读全，只有最近的', 'only the latest were read');

export function sectionsOf({ orders, timeline, accounts, addresses, notes }: Dossier, layout: PageLayout) {
  const { say, width, now } = layout;
  return {
    orders: section(
      t('订单', 'Orders'),
      orders,
      (money) => whereaboutsParts(money, layout.statement, now).map((part) => wrappedPart(part, layout)),
      orders?.value?.isWhole ? t('一年内', 'a year back') : onlyLatest,
    ),
    timeline: section(
      t('资金往来', 'Money'),
      timeline,
      ({ moments }) =>
        moments.map((moment): SectionItem => {
          const [[time, ...rest], amount] = momentSpans(moment, now);
          const room = width - widthOfPieces([time, amount], say) - 3;
          const label = clean(say(joined(rest.map(({ text }) => text))));
          return [[time, '  ', fit(label, room), ' ', amount]];
        }),
      timeline?.value?.isWhole ? t('7 天内', '7 days back') : onlyLatest,
    ),
    accounts: section(t('下分账户', 'Accounts'), accounts, (links) => linkItems(links, layout)),
    addresses: section('IP', addresses, (links) => linkItems(links, layout)),
    notes: section(t('备注', 'Notes'), notes, (all) =>
      all.map((note) => wrapped({ text: describeNote(note, now), tone: 'info' }, say, width)),
    ),
  };
}

export type SectionName = keyof ReturnType<typeof sectionsOf>;

/** Shares `height` rows among the sections, a line each in turn. A heading says when its section has more. */
export function stacked(
  sections: readonly (PageSection & { key?: string })[],
  height: number,
  layout: PageLayout,
): Piece[][] {
  const shares = sections.map((each) => ({ ...each, lines: each.items.flat(), taken: 0 }));
  let left = height - sections.length;
  while (left > 0 && shares.some(({ lines, taken }) => taken < lines.length)) {
    for (const share of shares) {
      if (left === 0 || share.taken === share.lines.length) continue;
      share.taken++;
      left--;
    }
  }
  return shares.flatMap(({ title, scope, items, notice, key, lines, taken }) => {
    const more = key ? t(`按 ${key} 看全部`, `${key} shows all`) : t('未列全', 'not all shown');
    const about = joined([items.length > 0 && String(items.length), scope, taken < lines.length && more], ' · ');
    const heading: Piece[] = [
      { text: title, tone: 'strong' },
      ' ',
      items.length > 0 ? { text: about, tone: 'muted' } : notice,
      ' ',
    ];
    const rule = '─'.repeat(Math.max(0, layout.width - widthOfPieces(heading, layout.say)));
    return [[...heading, { text: rule, tone: 'muted' }], ...lines.slice(0, taken)];
  });
}
