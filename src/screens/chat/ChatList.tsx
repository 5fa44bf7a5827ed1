import { useMemo } from 'react';
import { explain } from '../../domain/errors.ts';
import { type Address, isPrivate, keyOf } from '../../hub/chat.ts';
import { type ChatState, chatDesk } from '../../operations/chat/desk.ts';
import type { Chat } from '../../state/chat/directory.ts';
import { t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { useCursor } from '../../ui/grid/selection.ts';
import { useIsActive, useKeys } from '../../ui/keys.tsx';
import { Line, Paragraph, type Piece } from '../../ui/Line.tsx';
import { movementKeys, useWindow } from '../../ui/movement.ts';
import { Sidebar } from '../../ui/Panel.tsx';
import { LoadNotice } from '../kit/LoadNotice.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { badge } from './AccountTabs.tsx';
import { imageMark } from './message-lines.ts';

const narrowestWithPreview = 32;

/** The server's list does not say what kind the last message was. */
const imagePath = /^\S*\/\S+\.(png|gif|jpe?g)$/i;
const previewOf = (content: string, width: number) =>
  imagePath.test(content.slice(0, 500)) ? imageMark : content.slice(0, width);

interface ChatListProps {
  chats: readonly Chat[];
  state: ChatState;
  onOpen(address: Address): void;
}

export function ChatList({ chats, state, onOpen }: ChatListProps) {
  const desk = chatDesk(useSession());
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
    current && { keys: ['enter'], label: t('打开', 'Open'), hint: true, run: () => onOpen(current.address) },
    // The page keys belong to the open chat.
    ...movementKeys(cursor, chats.length, height, moveTo).filter(({ keys: [key] }) => !key?.startsWith('page')),
  ]);

  const hasPreview = width >= narrowestWithPreview;
  const piecesOf = ({ key, address, name, content, count }: Chat, isCursor: boolean): Piece[] => [
    isCursor ? '▸' : key === openKey ? { text: '▌', tone: 'accent' } : ' ',
    isPrivate(address) && { text: `${address.userId} `, tone: 'muted' },
    { text: name, tone: count > 0 ? 'strong' : undefined },
    hasPreview && ' ',
    hasPreview && { text: previewOf(content, width), tone: 'muted' },
  ];
  const marksOf = ({ key, address, count }: Chat): Piece[] => [
    failed.some((letter) => keyOf(letter.address) === key) && { text: '!', tone: 'bad' },
    key !== openKey && desk.drafts.has(key) && { text: '*', tone: 'accent' },
    { text: badge(count), tone: isPrivate(address) ? 'warn' : 'muted' },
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
