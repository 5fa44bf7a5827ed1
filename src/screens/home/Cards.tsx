import { Box } from 'ink';
import { useCallback, useState } from 'react';
import { formatResult, needsQuickPoll, type Phase, phaseAt } from '../../domain/card.ts';
import { warningsOn } from '../../domain/paging.ts';
import { clockTime, formatCountdown } from '../../domain/time.ts';
import { moneyCell } from '../../engine/declare/columns.ts';
import { type Card, type CardSwitch, loadCards, switchLabels, switchPlan } from '../../operations/home/cards.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { joined, type Phrase, type Say, t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { type Binding, useHasFocus, useKeys } from '../../ui/keys.tsx';
import { Line, Lines, type Piece, widthOfPieces } from '../../ui/Line.tsx';
import { clamp, indexOrFirst, useWindow } from '../../ui/movement.ts';
import { Area, Panel } from '../../ui/Panel.tsx';
import { LoadNotice, staleMark } from '../kit/LoadNotice.tsx';
import { useByClock, useNow, useSession } from '../kit/session.ts';
import { reloadKey, useLoad, usePolling } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';

const cardHeight = 8;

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
const cardWidth = (card: Card, say: Say): number =>
  Math.max(32, ...figures(card).map((sides) => widthOfPieces(sides.flat(), say) + 5));

function countdown({ state, remaining }: Phase): Span {
  if (state === 0) return { text: t('等待开奖中', 'Awaiting the draw'), tone: 'accent' };
  const until = state === 1 ? t('后封盘', 'to close') : t('后开奖', 'to draw');
  return { text: joined([formatCountdown(remaining), until]), tone: state === 1 ? 'good' : 'warn' };
}

/** The one row of a card that changes every second. */
function Countdown({ card }: { card: Card }) {
  const say = useSay();
  const phase = phaseAt(card.round, useNow().getTime());
  const clock = countdown(phase);
  const barWidth = Math.max(0, useRoom().width - 5 - widthOfPieces([clock], say));
  const roundLength = card.oldOpenTime && card.newOpenTime ? +card.newOpenTime - +card.oldOpenTime : 0;
  const filled = roundLength > 0 ? Math.min(barWidth, Math.ceil((barWidth * (phase.remaining ?? 0)) / roundLength)) : 0;
  const bar = [{ text: '█'.repeat(filled), tone: clock.tone }, dim('░'.repeat(barWidth - filled))];
  return <Line pieces={[clock]} right={bar} />;
}

function CardView({ card, focused }: { card: Card; focused: boolean }) {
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
      <Lines lines={figures(card).map(([pieces, right]) => ({ pieces, right }))} />
      <Countdown card={card} />
    </Panel>
  );
}

export const cardsHeight = cardHeight + 1;

/** A row of cards that scrolls sideways. */
export function Cards() {
  const session = useSession();
  const write = useWrite();
  const say = useSay();
  const focused = useHasFocus();
  const { width } = useRoom();
  const loaded = useLoad(
    useCallback(() => loadCards(session), [session]),
    pendingWatch(session).connected,
  );
  const cards = loaded.data?.rows ?? [];
  const awaitsDraw = useByClock((now) =>
    cards.some(({ lotteryId, round }) => needsQuickPoll(lotteryId, phaseAt(round, now))),
  );
  usePolling(loaded.poll, awaitsDraw ? session.timing.drawPollMs : session.timing.refreshMs);

  const [chosenId, setChosenId] = useState<string>();
  const cursor = indexOrFirst(cards, ({ lotteryId }) => lotteryId === chosenId);
  const fitting = clamp(Math.floor(width / Math.max(1, ...cards.map((card) => cardWidth(card, say)))), 1, cards.length);
  const first = useWindow(cursor, cards.length, fitting);
  const card = cards[cursor];

  const step = (by: number) => () => setChosenId(cards[clamp(cursor + by, 0, cards.length - 1)]?.lotteryId);
  const toggle = (key: string, which: CardSwitch): Binding | undefined =>
    card && {
      keys: [key],
      label: switchLabels[which],
      hint: true,
      disabled: write.disabled,
      onPress: () => write.perform(() => switchPlan(session, card, which, !card[which])),
    };
  useKeys([
    toggle('u', 'muteState'),
    toggle('n', 'banState'),
    { keys: ['right', 'l', 'down', 'j'], label: t('下一个', 'Next card'), hint: true, onPress: step(1) },
    { keys: ['left', 'h', 'up', 'k'], label: t('上一个', 'Previous card'), onPress: step(-1) },
    reloadKey(loaded.reload),
  ]);

  const hiddenAfter = cards.length - first - fitting;
  return (
    <Area height={cardsHeight}>
      <Line
        pieces={[
          { text: t(' 彩种 ', ' Lotteries '), tone: focused ? 'selected' : 'strong' },
          staleMark(loaded),
          ...warningsOn(loaded.data ?? {}).map((text) => ({ text: joined([' !', text]), tone: 'warn' as const })),
        ]}
        right={[
          first > 0 && t(` ← 还有 ${first} 个 `, ` ← ${first} more `),
          hiddenAfter > 0 && t(` 还有 ${hiddenAfter} 个 → `, ` ${hiddenAfter} more → `),
        ]}
      />
      {cards.length === 0 && <LoadNotice loaded={loaded} />}
      <Box>
        {cards.slice(first, first + fitting).map((shown) => (
          <Area key={shown.lotteryId} width={Math.min(48, Math.floor(width / fitting))} height={cardHeight}>
            <CardView card={shown} focused={focused && shown === card} />
          </Area>
        ))}
      </Box>
    </Area>
  );
}
