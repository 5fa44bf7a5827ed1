import { Box } from 'ink';
import { useCallback, useState } from 'react';
import { needsQuickPoll, phaseAt } from '../../domain/card.ts';
import { warningsOn } from '../../domain/paging.ts';
import { type CardSwitch, loadCards, switchLabels, switchPlan } from '../../operations/home/cards.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { type Binding, useHasFocus, useKeys } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { clamp, useWindow } from '../../ui/movement.ts';
import { Area } from '../../ui/Panel.tsx';
import { LoadNotice, staleMark } from '../kit/LoadNotice.tsx';
import { useNow, useSession } from '../kit/session.ts';
import { reloadKey, useLoad, usePolling } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { CardView, cardHeight, cardWidth } from './CardView.tsx';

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
  const now = useNow().getTime();
  const awaitsDraw = cards.some(({ lotteryId, round }) => needsQuickPoll(lotteryId, phaseAt(round, now)));
  usePolling(loaded.poll, awaitsDraw ? session.timing.drawPollMs : session.timing.refreshMs);

  const [chosenId, setChosenId] = useState<string>();
  const cursor = Math.max(
    0,
    cards.findIndex(({ lotteryId }) => lotteryId === chosenId),
  );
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
      run: () => write.perform(() => switchPlan(session, card, which, !card[which])),
    };
  useKeys([
    toggle('u', 'muteState'),
    toggle('n', 'banState'),
    { keys: ['right', 'l', 'down', 'j'], label: t('下一个', 'Next card'), hint: true, run: step(1) },
    { keys: ['left', 'h', 'up', 'k'], label: t('上一个', 'Previous card'), run: step(-1) },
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
            <CardView card={shown} phase={phaseAt(shown.round, now)} focused={focused && shown === card} />
          </Area>
        ))}
      </Box>
    </Area>
  );
}
