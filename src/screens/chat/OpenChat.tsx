import { Box } from 'ink';
import { useMemo, useState } from 'react';
import type { Action } from '../../engine/declare/action.ts';
import { isPrivate, keyOf } from '../../hub/chat.ts';
import { type ChatState, chatDesk } from '../../operations/chat/desk.ts';
import { markChatDone, notWaiting, snoozeChat } from '../../operations/chat/done.ts';
import type { OpenChat as Unanswered } from '../../operations/chat/waiting.ts';
import { t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import type { Buffer } from '../../ui/editor/buffer.ts';
import { type Binding, KeyScope, keyName, useKeys } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { Area, Sidebar } from '../../ui/Panel.tsx';
import { pick } from '../../ui/Picker.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { Banner } from '../home/Banner.tsx';
import { useNavigation } from '../kit/navigation.ts';
import { useSession, useStore } from '../kit/session.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { playerJumps } from '../players/jumps.tsx';
import { usePlayerActions } from '../players/use-player-actions.tsx';
import { Composer, composerHeight } from './Composer.tsx';
import { Messages } from './Messages.tsx';
import { PlayerSummary } from './PlayerSummary.tsx';
import { useMessageActions } from './use-message-actions.tsx';

type OpenChatProps = NonNullable<ChatState['open']> & { writing: boolean };

const blank: Buffer = { text: '', caret: 0 };
const narrowestWithSide = 96;
const sideWidth = 44;
const summaryRows = 4;

export function OpenChat({ chat, conversation, transcript, writing }: OpenChatProps) {
  const session = useSession();
  const desk = chatDesk(session);
  const write = useWrite();
  const dialogs = useDialogs();
  const toasts = useToasts();
  const navigation = useNavigation();
  const { width, height } = useRoom();
  const allLetters = useStore(desk.outbox.letters);
  const letters = useMemo(
    () => allLetters.filter(({ address }) => keyOf(address) === chat.key),
    [allLetters, chat.key],
  );
  const [, setTyped] = useState(blank);
  // The desk holds the draft, so that it outlives this view.
  const draft = desk.drafts.get(chat.key) ?? blank;
  const setDraft = (next: Buffer) => {
    if (next.text) desk.drafts.set(chat.key, next);
    else desk.drafts.delete(chat.key);
    setTyped(next);
  };

  const userId = isPrivate(chat.address) ? chat.address.userId : undefined;
  const messageActions = useMessageActions(chat, transcript, letters);
  const standing = useStore(desk.unanswered).find((each) => keyOf(each) === chat.key);
  const endings = [markChatDone, snoozeChat].map((action: Action<Unanswered>): Binding => {
    const binding = write.key(action, standing ? [standing] : []);
    return standing ? binding : { ...binding, hint: false, disabled: notWaiting };
  });
  const actions = [
    ...(userId ? endings : []),
    ...(userId ? [playerJumps(navigation, userId).page] : []),
    ...usePlayerActions(userId, chat.name),
    ...messageActions,
  ];
  const chooseAction = async () => {
    const choices = actions.map((value) => ({ value, label: value.label ?? '', detail: keyName(value.keys[0] ?? '') }));
    const chosen = await pick<Binding>(dialogs, { title: chat.name, choices });
    if (chosen?.disabled) toasts.show(chosen.disabled, 'warn');
    else chosen?.onPress({ name: '', text: '', at: 0 });
  };
  useKeys([{ keys: ['ctrl+g'], label: t('操作', 'Actions'), hint: writing, onPress: chooseAction }]);
  useKeys(writing ? messageActions : actions, { priority: 'view' });

  const beside = userId !== undefined && width >= narrowestWithSide;
  const mainWidth = beside ? width - sideWidth : width;
  const inputRows = composerHeight(draft, mainWidth - Number(beside));
  const headRows = userId ? (beside ? 1 : summaryRows) : 2;
  const summary = userId && (
    // Outside the keys' reach, so that typing never waits for it to load.
    <KeyScope active={false}>
      <PlayerSummary userId={userId} name={chat.name} beside={beside} />
    </KeyScope>
  );
  const main = (
    <>
      <Area height={headRows}>
        {(!beside && summary) || <Line pieces={[' ', userId && `${userId} `, { text: chat.name, tone: 'strong' }]} />}
        {!isPrivate(chat.address) && <Banner lotteryId={chat.address.lotteryId} />}
      </Area>
      <Area height={height - inputRows - headRows}>
        <Messages conversation={conversation} transcript={transcript} letters={letters} byLine={writing} />
      </Area>
      <KeyScope active={writing}>
        <Composer chat={chat} draft={draft} onChange={setDraft} standing={standing} />
      </KeyScope>
    </>
  );
  if (!beside) return main;
  return (
    <Box>
      <Area width={mainWidth}>
        <Sidebar>{main}</Sidebar>
      </Area>
      <Area width={sideWidth}>{summary}</Area>
    </Box>
  );
}
