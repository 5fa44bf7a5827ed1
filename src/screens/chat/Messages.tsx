import { memo, useEffect, useMemo, useState } from 'react';
import type { Outgoing } from '../../operations/chat/outbox.ts';
import type { Conversation, ShownMessage, Transcript } from '../../state/chat/conversation.ts';
import { t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line, type Piece } from '../../ui/Line.tsx';
import { clamp } from '../../ui/movement.ts';
import { LoadNotice, staleBecause } from '../kit/LoadNotice.tsx';
import { useSession } from '../kit/session.ts';
import { entryLines, letterLines } from './message-lines.ts';

interface MessagesProps {
  conversation: Conversation;
  transcript: Transcript;
  letters: readonly Outgoing[];
  /** ↑ and ↓ scroll too. */
  byLine: boolean;
}

interface Row {
  id: string;
  pieces: Piece[];
}

function useRows({ entries, loaded, hasOlder }: Transcript, letters: readonly Outgoing[]): Row[] {
  const session = useSession();
  const say = useSay();
  const { width } = useRoom();
  const rowsOf = useMemo(() => {
    const kept = new WeakMap<ShownMessage, Row[]>();
    return (entry: ShownMessage) => {
      const rows =
        kept.get(entry) ??
        entryLines(session, entry, say, width).map((pieces, line) => ({ id: `${entry.key} ${line}`, pieces }));
      kept.set(entry, rows);
      return rows;
    };
  }, [session, say, width]);
  const top = hasOlder ? t(' ↑ 更早的消息', ' ↑ Earlier messages') : t(' 没有更早的消息', ' Nothing earlier');
  return [
    ...(loaded ? [{ id: 'top', pieces: [{ text: top, tone: 'muted' } as const] }] : []),
    ...entries.flatMap(rowsOf),
    ...letters.flatMap((letter) => letterLines(letter, say, width)).map((pieces, at) => ({ id: `out ${at}`, pieces })),
  ];
}

function footOf({ error, arrived, hasNewer }: Transcript, isReading: boolean): Piece {
  if (error) return staleBecause(error);
  if (arrived > 0) return { text: t(` ↓ ${arrived} 条新消息（Ctrl-L）`, ` ↓ ${arrived} new (Ctrl-L)`), tone: 'warn' };
  return (isReading || hasNewer) && { text: t(' ↓ 回到最新（Ctrl-L）', ' ↓ To the latest (Ctrl-L)'), tone: 'muted' };
}

/** The open chat. The reading position is the bottom row's id, so it holds while rows come and go around it. */
export const Messages = memo(function Messages({ conversation, transcript, letters, byLine }: MessagesProps) {
  const length = useRoom().height - 1;
  const rows = useRows(transcript, letters);
  const [anchor, setAnchor] = useState<string>();
  const [sending, setSending] = useState(letters.length);
  if (sending !== letters.length) setSending(letters.length);
  const last = rows.length - 1;
  const highest = Math.min(length - 1, last);
  const anchored = anchor === undefined ? -1 : rows.findIndex(({ id }) => id === anchor);
  const bottom = anchored < 0 ? last : Math.max(anchored, highest);

  // What was just written is shown; and a position whose row has gone is given up.
  if (anchor !== undefined && (anchored < 0 || letters.length > sending)) setAnchor(undefined);
  const isReading = anchor !== undefined;
  useEffect(() => (isReading ? conversation.pause() : conversation.follow()), [conversation, isReading]);

  const scroll = (by: number) => () => {
    const target = clamp(bottom + by, highest, last);
    const reachesTop = by < 0 && target === highest && transcript.hasOlder;
    const stays = target < last || transcript.hasNewer || reachesTop;
    setAnchor(stays ? rows[target]?.id : undefined);
    if (reachesTop) void conversation.loadOlder();
    else if (by > 0 && target === last) void conversation.loadNewer();
  };
  useKeys(
    [
      { keys: ['pageup'], label: t('向上翻消息', 'Earlier messages'), onPress: scroll(1 - length) },
      { keys: ['pagedown'], label: t('向下翻消息', 'Later messages'), onPress: scroll(length - 1) },
      { keys: ['ctrl+l'], label: t('回到最新', 'To the latest'), onPress: () => setAnchor(undefined) },
      byLine && { keys: ['up'], onPress: scroll(-1) },
      byLine && { keys: ['down'], onPress: scroll(1) },
    ],
    { priority: 'view' },
  );

  const shown = rows.slice(Math.max(0, bottom + 1 - length), bottom + 1);
  if (!transcript.loaded && shown.length === 0)
    return <LoadNotice loaded={{ data: undefined, error: transcript.error, loading: true }} />;
  return (
    <>
      {Array.from({ length }, (_, index) => (
        <Line key={index} pieces={shown[index]?.pieces ?? []} />
      ))}
      <Line pieces={[footOf(transcript, isReading)]} />
    </>
  );
});
