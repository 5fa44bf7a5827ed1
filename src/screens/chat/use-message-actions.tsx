import { readOnlyNotice } from '../../domain/errors.ts';
import { type Field, present } from '../../engine/declare/fields.ts';
import { type Image, readImage } from '../../engine/images.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import type { Outgoing } from '../../operations/chat/outbox.ts';
import { contentTypes } from '../../operations/chat/send.ts';
import type { Transcript } from '../../state/chat/conversation.ts';
import type { Chat } from '../../state/chat/directory.ts';
import { joined, t } from '../../text/phrase.ts';
import { useDialogs } from '../../ui/dialogs.tsx';
import type { Binding } from '../../ui/keys.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { useSession } from '../kit/session.ts';
import { ImageViewer } from './ImageViewer.tsx';

const image: Field<Image> = {
  label: t('路径', 'Path'),
  kind: 'image',
  hint: t('png、gif、jpeg；可把文件拖进来', 'png, gif or jpeg; or drop the file here'),
  parse: (text) => readImage(present(text, t('请输入图片路径', "Enter the image's path"))),
};

/** Images, and the messages that failed. Their keys work while writing too. */
export function useMessageActions(chat: Chat, { entries }: Transcript, letters: readonly Outgoing[]): Binding[] {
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
