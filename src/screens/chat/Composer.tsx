import { useRef } from 'react';
import { explain, readOnlyNotice } from '../../domain/errors.ts';
import { isPrivate } from '../../hub/chat.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { ordersToTell, savedReplies } from '../../operations/chat/replies.ts';
import { maxMessageBytes, messageTooLarge } from '../../operations/chat/send.ts';
import type { UnansweredChat } from '../../operations/chat/waiting.ts';
import type { ListedChat } from '../../state/chat/directory.ts';
import { cleanLines } from '../../text/clean.ts';
import { t } from '../../text/phrase.ts';
import { useRoom, useTerminal } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { type Buffer, insert } from '../../ui/editor/buffer.ts';
import { rowCount, TextArea } from '../../ui/editor/TextArea.tsx';
import { type Key, useIsActive, useKeys } from '../../ui/keys.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { type Choice, pick } from '../../ui/Picker.tsx';
import { burstGapMs } from '../../ui/terminal/keyboard.ts';
import { useToasts } from '../../ui/toast.tsx';
import { useSession } from '../kit/session.ts';
import { waitMarks } from './message-lines.ts';

const table = `😀 笑脸 smile|😂 笑哭 tears of joy|😊 微笑 blush|😉 眨眼 wink|😅 汗 sweat|😍 喜欢 love|😎 酷 cool|🤔 思考 thinking
😮 惊讶 surprised|😢 难过 sad|😭 大哭 crying|😡 生气 angry|😴 睡觉 sleeping|👍 赞 thumbs up|👌 好的 ok|👏 鼓掌 applause
🙏 谢谢 thanks|🤝 握手 handshake|👋 再见 wave|💪 加油 strong|🌹 玫瑰 rose|💖 爱心 heart|🎉 庆祝 party|🎁 礼物 gift
🧧 红包 red envelope|💰 钱袋 money|🍀 好运 luck|🔥 火 fire|⭐ 星星 star|⏰ 时间 clock|✅ 完成 done|❌ 错误 wrong
❓ 疑问 question|❗ 注意 attention`;

const emojiChoices = table.split(/[|\n]/).map((entry) => {
  const [emoji = '', zh, ...en] = entry.split(' ');
  return { value: emoji, label: t(`${emoji} ${zh}`, `${emoji} ${en.join(' ')}`) };
});

const mostRows = 5;
const frame = { columns: 4, rows: 2 };

export const composerHeight = ({ text }: Buffer, width: number): number =>
  frame.rows + Math.min(mostRows, rowCount(text.slice(0, mostRows * width * 4), width - frame.columns));

interface ComposerProps {
  chat: ListedChat;
  standing: UnansweredChat | undefined;
  draft: Buffer;
  onChange(draft: Buffer): void;
}

export function Composer({ chat, standing, draft, onChange }: ComposerProps) {
  const session = useSession();
  const dialogs = useDialogs();
  const toasts = useToasts();
  const { keyboard } = useTerminal();
  const { width } = useRoom();
  const focused = useIsActive();
  const complain = (error: unknown) => toasts.show(explain(error), 'bad');

  // More characters than the limit has bytes could never be sent, and would make every key slow.
  const change = (next: Buffer) =>
    next.text.length > maxMessageBytes ? complain(messageTooLarge(maxMessageBytes)) : onChange(next);
  const send = () => {
    const body = draft.text.trim();
    if (!body) return;
    try {
      chatDesk(session).outbox.send({ address: chat.address, name: chat.name, body });
      onChange({ text: '', caret: 0 });
    } catch (error) {
      complain(error);
    }
  };
  // Some terminals paste without markers. Then an Enter amid text is a line end, and so is the one that ends such text.
  const lastBreakAt = useRef(Number.NEGATIVE_INFINITY);
  const sendOrBreak = (key: Key) =>
    keyboard.withNeighbours(key, (_before, behind) => {
      const hasMore = behind !== undefined && (behind.text !== '' || ['enter', 'newline', 'tab'].includes(behind.name));
      if (hasMore || Math.abs(key.at - lastBreakAt.current) < burstGapMs) change(insert(draft, '\n'));
      else send();
      if (hasMore) lastBreakAt.current = key.at;
    });
  const emojiTitle = t('表情', 'Emoji');
  const repliesTitle = t('快捷回复', 'Replies');
  const insertOneOf = async (title: typeof emojiTitle, choices: Choice<string>[]) => {
    const text = await pick(dialogs, { title, choices });
    if (text) change(insert(draft, cleanLines(text)));
  };
  const quickReply = async () => {
    // The plain replies are still of use when the orders cannot be read.
    const orders = isPrivate(chat.address) ? ordersToTell(session, chat.address.userId).catch(complain) : undefined;
    const replies = await keyboard.holdWhile(Promise.resolve(orders).then((read) => savedReplies(session, read ?? [])));
    const choices = replies.map(({ question, reply }) => ({ value: reply, label: `${question}  ${reply}`.trim() }));
    await insertOneOf(repliesTitle, choices);
  };
  useKeys([
    {
      keys: ['enter'],
      label: t('发送', 'Send'),
      disabled: session.readOnly ? readOnlyNotice : undefined,
      onPress: sendOrBreak,
    },
    { keys: ['ctrl+r'], label: repliesTitle, hint: true, onPress: () => quickReply().catch(complain) },
    { keys: ['ctrl+t'], label: emojiTitle, hint: true, onPress: () => insertOneOf(emojiTitle, emojiChoices) },
    // Here these are text; claiming them keeps the shell's hints for them out of the footer.
    { keys: [':', '?'], label: t('输入', 'Type'), onPress: () => false },
  ]);

  return (
    <Panel
      title={[t('Enter 发送 · Ctrl-J 换行', 'Enter sends · Ctrl-J new line')]}
      corner={waitMarks(session, standing).slice(1)}
      focused={focused}
    >
      <TextArea buffer={draft} onChange={change} height={composerHeight(draft, width) - frame.rows} />
    </Panel>
  );
}
