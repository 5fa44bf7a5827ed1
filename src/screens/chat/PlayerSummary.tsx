// The balance of the player in the open chat, and where their money is.

import { useCallback } from 'react';
import { explain } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Order } from '../../operations/money/orders/queue.ts';
import { playerPart } from '../../operations/money/orders/review-text.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { isPending } from '../../operations/money/queue.ts';
import { isUnderWay, progressPart, whereaboutsOf, whereaboutsParts } from '../../operations/money/whereabouts.ts';
import { careLines } from '../../operations/players/care/player.ts';
import { PlayerFacts } from '../../operations/players/facts.ts';
import { askedAboutFirst, describeOrder } from '../../operations/players/orders.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { flowed, Line, type Piece } from '../../ui/Line.tsx';
import { loadingText, staleMark } from '../kit/LoadNotice.tsx';
import { useNow, useSession } from '../kit/session.ts';
import { type Loaded, useLoad } from '../kit/use-load.ts';
import { useLoadedStatement } from '../money/use-statement.tsx';
import { type PageLayout, wrappedPart } from '../players/sections.ts';
import { useLivePlayer } from '../players/use-live-player.ts';

const notice = ({ error }: Loaded<unknown>): Piece =>
  error ? { text: explain(error), tone: 'bad' } : { text: loadingText, tone: 'muted' };

/** One line: how many are pending, and as many of them as fit whole. */
function pendingLine(pending: readonly Order[], { say, width }: PageLayout): Piece[][] {
  if (pending.length === 0) return [];
  const count: Piece = { text: t(`待处理 ${pending.length}`, `${pending.length} pending`), tone: 'bad' };
  const each = pending.map((order): Piece[] => [{ text: describeOrder(order), tone: 'warn' }]);
  return flowed([[count], ...each], say, width, '  ').slice(0, 1);
}

/** It fills its room: a few rows above the conversation, or a column `beside` it. */
export function PlayerSummary({ userId, name, beside }: { userId: Id; name: string; beside: boolean }) {
  const session = useSession();
  const { width, height } = useRoom();
  const layout = { say: useSay(), width: width - 1, now: useNow(60_000) };
  const { now } = layout;
  const statement = useLoadedStatement();
  const player = useLivePlayer(userId);
  const orders = useLoad(
    useCallback(async () => {
      const facts = new PlayerFacts(session, userId);
      const [latest, care] = await Promise.all([whereaboutsOf(facts), careLines(facts)]);
      return { ...latest, care };
    }, [session, userId]),
    pendingWatch(session).queues,
  );

  const [, ...standing] = player.data ? playerPart(player.data, now) : [];
  const who = { text: joined([userId, name]), tone: 'strong' } as const;
  const figures: Piece[] = player.data
    ? standing.slice(0, 2).flatMap((span) => [' ', span, ' '])
    : [{ text: t(' 余额 ? ', ' balance ? '), tone: 'muted' }];
  const stale = staleMark(orders) || staleMark(player);
  const latest = orders.data?.rows.slice(0, 200) ?? [];
  // Above the conversation, pending orders of which there is no more to say share a line.
  const noteworthy = latest.filter((order) => isUnderWay(order) && progressPart(order, statement).length > 0);
  const listed = beside ? latest : [...new Set([...noteworthy, ...askedAboutFirst(latest, now)])];
  // Without the operator's name an order fits one line.
  const rows = listed.slice(0, height).map((order) => ({ ...order, verifyAdmin: '' }));
  const lines: Piece[][] = [
    ...(stale ? [[stale]] : []),
    ...(orders.data ? wrappedPart(orders.data.care, layout).slice(0, beside ? height : 1) : [[notice(orders)]]),
    ...(orders.data && latest.length === 0
      ? [[{ text: t('没有查到订单', 'No order was found'), tone: 'muted' } as const]]
      : []),
    ...(beside
      ? []
      : pendingLine(
          latest.filter((order) => isPending(order) && !noteworthy.includes(order)),
          layout,
        )),
    ...whereaboutsParts({ rows, others: orders.data?.others ?? [] }, statement, now).flatMap((part) =>
      wrappedPart(part, layout),
    ),
  ];
  return (
    <>
      {beside ? <Line pieces={figures} /> : <Line pieces={[' ', who]} right={figures} />}
      {lines.slice(0, height - 1).map((pieces, at) => (
        <Line key={at} pieces={[' ', ...pieces]} />
      ))}
    </>
  );
}
