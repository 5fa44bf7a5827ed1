// The data report as lines of text.
import type { Money } from '../../domain/money.ts';
import { type CellContext, choiceCell, moneyCell } from '../../engine/declare/columns.ts';
import { type DayFigures, figureColumns, type Overview, type PayShare } from '../../operations/reports/data-report.ts';
import { payTypes } from '../../operations/settings/names.ts';
import { bar } from '../../text/chart.ts';
import { clean } from '../../text/clean.ts';
import { type Phrase, type Say, t } from '../../text/phrase.ts';
import type { Span, Tone } from '../../text/tone.ts';
import { type Align, fit, widthOf } from '../../text/width.ts';
import type { Piece } from '../../ui/Line.tsx';

type Lines = Piece[][];

const gap = '  ';

/** Pads these cells to the widest of them, so that none is cut. */
function padded(cells: readonly Span[], say: Say, align: Align = 'right'): (Span & { text: string })[] {
  const texts = cells.map(({ text }) => clean(say(text)));
  const width = Math.max(0, ...texts.map(widthOf));
  return texts.map((text, index) => ({ text: fit(text, width, align), tone: cells[index]?.tone }));
}

const widthOfColumn = (cells: readonly { text: string }[]) => widthOf(cells[0]?.text ?? '');
const sideBySide = (columns: readonly (readonly Piece[])[]): Lines =>
  (columns[0] ?? []).map((_, row) => columns.map((cells) => cells[row]));

/** Every figure, in as many columns as fit. */
export function figureLines({ figures, cellContext }: Overview, say: Say, width: number): Lines {
  for (let across = 6; ; across = across > 3 ? across - 3 : across - 1) {
    const stacks = Array.from({ length: across }, (_, at) => figureColumns.filter((_, index) => index % across === at));
    const columns = stacks.flatMap((stack, at) => [
      padded(
        stack.map(({ label }) => ({ text: `${at ? gap : ' '}${say(label)} `, tone: 'muted' })),
        say,
        'left',
      ),
      padded(
        stack.map((column) => ({ tone: 'strong', ...column.cell(figures, cellContext) })),
        say,
      ),
    ]);
    if (across === 1 || columns.reduce((sum, cells) => sum + widthOfColumn(cells), 0) <= width)
      return sideBySide(columns);
  }
}

const size = (amount: Money | null) => Math.abs(Number(amount?.text ?? 0));
const heading = (text: Phrase): Span => ({ text, tone: 'strong' });

/** A row for each day: a loss left of the axis and a win right of it, then top-ups against withdrawals. */
export function dayLines(days: readonly DayFigures[], say: Say, width: number): Lines {
  const newestFirst = days.toReversed();
  const amounts = (title: Phrase, pick: (day: DayFigures) => Money | null, signed = false) =>
    padded([heading(title), ...newestFirst.map((day) => moneyCell(pick(day), signed))], say);
  const dates = padded(
    [heading(t(' 日期', ' Date')), ...newestFirst.map(({ date }) => ({ text: ` ${date.slice(5)} ` }))],
    say,
    'left',
  );
  const results = amounts(t('平台盈亏', 'House win/loss'), (day) => day.sumWinLost, true);
  const ins = amounts(t('上分', 'In'), (day) => day.payInBalance);
  const outs = amounts(t('下分', 'Out'), (day) => day.payOutBalance);
  const taken = [dates, results, ins, outs].reduce((sum, cells) => sum + widthOfColumn(cells), 0);
  const side = Math.min(24, Math.floor((width - taken - 7) / 4));

  /** Two bars back to back, on one scale. */
  const pair = (left: (day: DayFigures) => number, right: (day: DayFigures) => number, tones: [Tone, Tone]) => {
    const most = Math.max(...days.flatMap((day) => [left(day), right(day)])) || 1;
    const room = Math.max(0, side);
    const half = (text: (day: DayFigures) => string, tone: Tone, blank = room + 1): Span[] => [
      { text: ' '.repeat(blank) },
      ...newestFirst.map((day) => ({ text: text(day), tone })),
    ];
    return [
      half((day) => bar(left(day) / most, room, 'left').padStart(room + 1), tones[0]),
      half(() => '│', 'muted', 1),
      half((day) => bar(right(day) / most, room).padEnd(room + 1), tones[1]),
    ];
  };
  const signedSize = (sign: number) => (day: DayFigures) => (day.sumWinLost?.sign === sign ? size(day.sumWinLost) : 0);
  return sideBySide([
    dates,
    results,
    ...pair(signedSize(-1), signedSize(1), ['bad', 'good']),
    ins,
    ...pair(
      (day) => size(day.payInBalance),
      (day) => size(day.payOutBalance),
      ['accent', 'warn'],
    ),
    outs,
  ]);
}

function shareBlock(
  title: Phrase,
  shares: readonly PayShare[],
  { optionsOf }: CellContext,
  say: Say,
  width: number,
): Lines {
  const column = (cell: (share: PayShare) => Phrase, align?: Align) =>
    padded(
      shares.map((share) => ({ text: ` ${say(cell(share))}` })),
      say,
      align,
    );
  const columns = [
    column(({ payType }) => choiceCell(payType, payTypes, optionsOf).text, 'left'),
    column(({ balance }) => balance.format()),
    column(({ percent }) => (percent === null ? '— ' : `${Math.round(percent)}% `)),
  ];
  const room = Math.max(0, width - columns.reduce((sum, cells) => sum + widthOfColumn(cells), 0));
  const bars = shares.map(
    ({ percent }): Span => ({ text: bar((percent ?? 0) / 100, room).padEnd(room), tone: 'accent' }),
  );
  const none: Lines = [[{ text: fit(` ${say(t('无', 'none'))}`, width), tone: 'muted' }]];
  return [[heading(fit(` ${say(title)}`, width))], ...(shares.length > 0 ? sideBySide([...columns, bars]) : none)];
}

/** The split by pay type: top-ups beside withdrawals, or above them where it is narrow. */
export function shareLines({ up, down, cellContext }: Overview, say: Say, width: number): Lines {
  const longest = Math.max(0, ...[...up, ...down].map(({ balance }) => balance.format().length));
  const isBeside = width >= 2 * (longest + 22);
  const room = isBeside ? Math.floor(width / 2) : width;
  const left = shareBlock(t('上分类型', 'Top-up types'), up, cellContext, say, room);
  const right = shareBlock(t('下分类型', 'Withdrawal types'), down, cellContext, say, room);
  if (!isBeside) return [...left, ...right];
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => [
    ...(left[row] ?? [' '.repeat(room)]),
    ...(right[row] ?? []),
  ]);
}
