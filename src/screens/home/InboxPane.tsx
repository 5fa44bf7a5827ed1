import { useCallback } from 'react';
import { explain } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { briefTime } from '../../domain/time.ts';
import type { InboxRow } from '../../operations/home/inbox.ts';
import { type LinePart, playerPart } from '../../operations/money/orders/review-text.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { whereaboutsOf, whereaboutsParts } from '../../operations/money/whereabouts.ts';
import { careLines } from '../../operations/players/care/player.ts';
import { PlayerFacts } from '../../operations/players/facts.ts';
import { detailOf } from '../../operations/team/journal-rows.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { PartsPane } from '../kit/list/PartsPane.tsx';
import { useNow, useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';
import { overflow, ReviewPane, reading } from '../money/ReviewPane.tsx';
import { useLoadedStatement } from '../money/use-statement.tsx';
import { RequestPane } from '../team/Requests.tsx';

/** A cursor that only passes a row asks nothing about its player. */
const restMs = 120;

const partOf = (...texts: (Phrase | null | undefined)[]): LinePart => texts.flatMap((text) => (text ? [{ text }] : []));

/** `head` is the item itself. Under it stands where the player's money is. */
function PlayerPane({ userId, head }: { userId: Id; head: LinePart[] }) {
  const session = useSession();
  const now = useNow(60_000);
  const statement = useLoadedStatement();
  const { data, error } = useLoad(
    useCallback(async () => {
      const facts = new PlayerFacts(session, userId);
      const [player, care, money] = await Promise.all([facts.player(), careLines(facts), whereaboutsOf(facts)]);
      return { player: player ?? null, care, money: { ...money, rows: money.rows.slice(0, 8) } };
    }, [session, userId]),
    pendingWatch(session).queues,
    restMs,
  );
  const notice: LinePart = error ? [{ text: explain(error), tone: 'bad' }] : data ? [] : reading;
  return (
    <PartsPane
      deciding={[...head, notice, data ? playerPart(data.player, now) : []]}
      overflow={overflow}
      background={data ? [data.care, ...whereaboutsParts(data.money, statement, now)] : []}
    />
  );
}

function headOf(row: InboxRow, now: Date): LinePart[] {
  const { kind, says, since } = row;
  if (kind === 'chat') return [partOf(joined([briefTime(since, now), t('玩家', 'Player:'), says.text]))];
  if (kind === 'transfer') return [partOf(row.transfer.method, row.transfer.payName, row.transfer.payNo), [says]];
  if (kind === 'unknown') return [[says], partOf(row.id, detailOf(row.entry.entry), row.entry.entry.result?.message)];
  if (kind !== 'rebates') return [];
  const largest = row.rebates.toSorted((a, b) => b.expectedRebate.minus(a.expectedRebate).sign).slice(0, 5);
  return [
    partOf(says.text, row.amount?.format(), t('最大的几笔：', 'The largest:')),
    ...largest.map(({ userId, expectedRebate }) => partOf(userId, expectedRebate.format())),
  ];
}

/** The review that the row has on its own screen, or else its player's money. */
export function InboxPane({ row }: { row: InboxRow }) {
  const head = headOf(row, useNow(60_000));
  if ('order' in row) return <ReviewPane order={row.order} isListed />;
  if (row.kind === 'request') return <RequestPane key={row.id} row={row.request} />;
  if (row.userId) return <PlayerPane key={row.userId} userId={row.userId} head={head} />;
  return <PartsPane deciding={head} overflow={t('… Enter 看全部', '… Enter shows the rest')} />;
}
