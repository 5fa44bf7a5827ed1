import { Box } from 'ink';
import { useMemo, useState } from 'react';
import { readOnlyNotice } from '../../domain/errors.ts';
import type { Action } from '../../engine/declare/action.ts';
import { type Field, present } from '../../engine/declare/fields.ts';
import { type Image, readImage } from '../../engine/images.ts';
import { chatKey, isPrivate } from '../../hub/chat.ts';
import { type ChatState, chatDesk } from '../../operations/chat/desk.ts';
import { markChatDone, notWaiting, snoozeChat } from '../../operations/chat/done.ts';
import type { Outgoing } from '../../operations/chat/outbox.ts';
import { contentTypes } from '../../operations/chat/send.ts';
import type { UnansweredChat } from '../../operations/chat/waiting.ts';
import type { Transcript } from '../../state/chat/conversation.ts';
import type { ListedChat } from '../../state/chat/directory.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import type { Buffer } from '../../ui/editor/buffer.ts';
import { type Binding, KeyScope, keyName, useKeys } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { Area, Sidebar } from '../../ui/Panel.tsx';
import { pick } from '../../ui/Picker.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { Banner } from '../home/Banner.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { useNavigation } from '../kit/navigation.ts';
import { useSession, useStore } from '../kit/session.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { playerJumps } from '../players/jumps.tsx';
import { usePlayerActions } from '../players/use-player-actions.tsx';
import { Composer, composerHeight } from './Composer.tsx';
import { ImageViewer } from './ImageViewer.tsx';
import { Messages } from './Messages.tsx';
import { PlayerSummary } from './PlayerSummary.tsx';

const image: Field<Image> = {
  label: t('路径', 'Path'),
  kind: 'image',
  hint: t('png、gif、jpeg；可把文件拖进来', 'png, gif or jpeg; or drop the file here'),
  parse: (text) => readImage(present(text, t('请输入图片路径', "Enter the image's path"))),
};

/** Images, and the messages that failed. Their keys work while writing too. */
function useMessageActions(chat: ListedChat, { entries }: Transcript, letters: readonly Outgoing[]): Binding[] {
  const session = useSession();
  const dialogs = useDialogs();
  const openForm = useFormDialog();
  const { outbox } = chatDesk(session);
  const failed = letters.find(({ failure }) => failure);
  const noneFailed = failed ? undefined : t('没有发送失败的消息', 'No message has failed');
  const images = entries.filter(({ contentType }) => contentType === contentTypes.image);

  const sendLabel = t('发图片', 'Image');
  const sendImage = () =>
    openForm({
      form: { title: joined([sendLabel, chat.name], ' · '), fields: { image } },
      submitLabel: t('发送', 'Send'),
      onSubmit: ({ image: body }) => outbox.send({ address: chat.address, name: chat.name, body }),
    });
  return [
    {
      keys: ['ctrl+o'],
      label: sendLabel,
      hint: true,
      disabled: session.readOnly ? readOnlyNotice : undefined,
      onPress: sendImage,
    },
    {
      keys: ['ctrl+s'],
      label: t('看图片', 'See the images'),
      disabled: images.length > 0 ? undefined : t('这些消息里没有图片', 'There is no image among these messages'),
      onPress: () => dialogs.open((close) => <ImageViewer images={images} onClose={close} />),
    },
    {
      keys: ['ctrl+y'],
      label: t('重发失败的消息', 'Resend the failed message'),
      disabled: noneFailed,
      onPress: () => failed && outbox.resend(failed),
    },
    {
      keys: ['ctrl+x'],
      label: t('丢弃失败的消息', 'Discard the failed message'),
      disabled: noneFailed,
      onPress: () => failed && outbox.discard(failed),
    },
  ];
}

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
    () => allLetters.filter(({ address }) => chatKey(address) === chat.key),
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
  const standing = useStore(desk.unanswered).find((each) => chatKey(each) === chat.key);
  const endings = [markChatDone, snoozeChat].map((action: Action<UnansweredChat>): Binding => {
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
