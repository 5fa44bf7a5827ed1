import { useMemo } from 'react';
import { explain } from '../../domain/errors.ts';
import { type Address, chatKey, isPrivate } from '../../hub/chat.ts';
import { type ChatState, chatDesk } from '../../operations/chat/desk.ts';
import { isWaiting, previewOf } from '../../operations/chat/waiting.ts';
import type { ListedChat } from '../../state/chat/directory.ts';
import { t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { useCursor } from '../../ui/grid/selection.ts';
import { useIsActive, useKeys } from '../../ui/keys.tsx';
import { Line, Paragraph, type Piece } from '../../ui/Line.tsx';
import { movementKeys, useWindow } from '../../ui/movement.ts';
import { Sidebar } from '../../ui/Panel.tsx';
import { LoadNotice } from '../kit/LoadNotice.tsx';
import { useNow, useSession, useStore } from '../kit/session.ts';
import { badge } from './AccountTabs.tsx';
import { waitMarks } from './message-lines.ts';

const narrowestWithPreview = 32;

interface ChatListProps {
  chats: readonly ListedChat[];
  state: ChatState;
  onOpen(address: Address): void;
}

/** Those that wait come first, the longest wait on top. */
export function ChatList({ chats: latestFirst, state, onOpen }: ChatListProps) {
  const session = useSession();
  const desk = chatDesk(session);
  const unanswered = useStore(desk.unanswered);
  const standings = useMemo(() => new Map(unanswered.map((chat) => [chatKey(chat), chat])), [unanswered]);
  const chats = useMemo(() => {
    const places = new Map(unanswered.filter(isWaiting).map((chat, at) => [chatKey(chat), at]));
    const placeOf = ({ key }: ListedChat) => places.get(key) ?? places.size;
    return latestFirst.toSorted((a, b) => placeOf(a) - placeOf(b));
  }, [latestFirst, unanswered]);
  useNow(60_000);
  const failed = useStore(desk.outbox.letters).filter(({ failure }) => failure);
  const { width, height } = useRoom();
  const focused = useIsActive();
  const keys = useMemo(() => chats.map(({ key }) => key), [chats]);
  const [cursor, moveTo] = useCursor(keys);
  const openKey = state.open?.chat.key;
  // While the agent writes, the cursor rests on the open chat, so that the list's keys are about that player.
  const openAt = keys.indexOf(openKey ?? '');
  if (!focused && openAt >= 0 && openAt !== cursor) moveTo(openAt);
  const first = useWindow(cursor, chats.length, height);
  const current = chats[cursor];
  useKeys([
    current && { keys: ['enter'], label: t('打开', 'Open'), hint: true, onPress: () => onOpen(current.address) },
    // The page keys belong to the open chat.
    ...movementKeys(cursor, chats.length, height, moveTo).filter(({ keys: [key] }) => !key?.startsWith('page')),
  ]);

  const hasPreview = width >= narrowestWithPreview;
  const piecesOf = ({ key, address, name, content, count }: ListedChat, isCursor: boolean): Piece[] => [
    isCursor ? '▸' : key === openKey ? { text: '▌', tone: 'accent' } : ' ',
    isPrivate(address) && { text: `${address.userId} `, tone: 'muted' },
    { text: name, tone: count > 0 ? 'strong' : undefined },
    hasPreview && ' ',
    hasPreview && { text: previewOf(content, width), tone: 'muted' },
  ];
  const marksOf = ({ key, address, count }: ListedChat): Piece[] => [
    failed.some((letter) => chatKey(letter.address) === key) && { text: '!', tone: 'bad' },
    key !== openKey && desk.drafts.has(key) && { text: '*', tone: 'accent' },
    { text: badge(count), tone: isPrivate(address) ? 'warn' : 'muted' },
    ...waitMarks(session, standings.get(key)),
  ];
  return (
    <Sidebar>
      {chats.slice(first, first + height).map((chat, index) => {
        const isCursor = focused && chat === current;
        const tone = isCursor ? 'selected' : undefined;
        return <Line key={index} pieces={piecesOf(chat, isCursor)} right={marksOf(chat)} tone={tone} />;
      })}
      {chats.length === 0 &&
        (state.error ? (
          <Paragraph text={explain(state.error)} tone="bad" maxLines={height} />
        ) : (
          <LoadNotice loaded={{ data: undefined, error: undefined, loading: !state.accounts }} />
        ))}
    </Sidebar>
  );
}
