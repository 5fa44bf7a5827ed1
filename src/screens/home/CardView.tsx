import { formatResult, type Phase } from '../../domain/card.ts';
import { clockTime, formatCountdown } from '../../domain/time.ts';
import { moneyCell } from '../../engine/declare/columns.ts';
import { type Card, type CardSwitch, switchLabels } from '../../operations/home/cards.ts';
import { joined, type Phrase, type Say, t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { Line, type Piece, widthOfPieces } from '../../ui/Line.tsx';
import { Panel } from '../../ui/Panel.tsx';

export const cardHeight = 8;

const dim = (text: Phrase): Span => ({ text, tone: 'muted' });
const period = (number: string) => t(`${number}期`, `#${number}`);
const timeOf = (time: Date | null) => (time ? clockTime(time) : '—');

/** Each row has a left and a right side. */
function figures(card: Card): [Piece[], Piece[]][] {
  const bettors = card.oldNumber ?? '—';
  return [
    [[period(card.oldQiShu), ' ', t(`${bettors}人`, `${bettors} ppl`)], [dim(timeOf(card.oldOpenTime))]],
    [[{ text: formatResult(card.oldOpenResult) || '—', tone: 'strong' }], [dim(t('平台盈亏', 'House +/-'))]],
    [[dim(t('投注 ', 'Stake ')), moneyCell(card.oldBalance)], [moneyCell(card.oldWinLost, true)]],
    [[dim(t('今日 ', 'Today ')), moneyCell(card.sumNumber)], [moneyCell(card.sumWinLost, true)]],
    [[period(card.newQiShu)], [dim(t('开奖 ', 'draws ')), timeOf(card.newOpenTime)]],
  ];
}

/** Wide enough that no figure is cut. */
export const cardWidth = (card: Card, say: Say): number =>
  Math.max(32, ...figures(card).map((sides) => widthOfPieces(sides.flat(), say) + 5));

function countdown({ state, remaining }: Phase): Span {
  if (state === 0) return { text: t('等待开奖中', 'Awaiting the draw'), tone: 'accent' };
  const until = state === 1 ? t('后封盘', 'to close') : t('后开奖', 'to draw');
  return { text: joined([formatCountdown(remaining), until]), tone: state === 1 ? 'good' : 'warn' };
}

export function CardView({ card, phase, focused }: { card: Card; phase: Phase; focused: boolean }) {
  const say = useSay();
  const clock = countdown(phase);
  const barWidth = Math.max(0, useRoom().width - 5 - widthOfPieces([clock], say));
  const roundLength = card.oldOpenTime && card.newOpenTime ? +card.newOpenTime - +card.oldOpenTime : 0;
  const filled = roundLength > 0 ? Math.min(barWidth, Math.ceil((barWidth * (phase.remaining ?? 0)) / roundLength)) : 0;
  const toggle = (which: CardSwitch): Span => ({
    text: joined([switchLabels[which], card[which] ? '●' : '○'], ''),
    tone: card[which] ? 'bad' : undefined,
  });
  return (
    <Panel
      title={[{ text: card.name, tone: 'strong' }]}
      corner={[toggle('muteState'), ' ', toggle('banState')]}
      focused={focused}
    >
      {figures(card).map(([left, right], index) => (
        <Line key={index} pieces={left} right={right} />
      ))}
      <Line
        pieces={[clock]}
        right={[{ text: '█'.repeat(filled), tone: clock.tone }, dim('░'.repeat(barWidth - filled))]}
      />
    </Panel>
  );
}
