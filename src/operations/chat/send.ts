import { contentTypes, insertPrivateChat, insertPublicChat } from '../../api/chat/chat.ts';
import { InputError } from '../../domain/errors.ts';
import { type Image, uploadImage } from '../../engine/images.ts';
import { uploaded } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import type { Finding, Plan } from '../../engine/write/plan.ts';
import { type Address, chatKey, isPrivate, staffId } from '../../hub/chat.ts';
import { pageSize } from '../../state/chat/conversation.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { chatHub } from './hub.ts';
import { takeChat } from './waiting.ts';

export { contentTypes };

/** The hub closes the connection on a frame over 32 KiB; the rest is room for the call around the text. */
export const maxMessageBytes = 32_000;
/** Over HTTP the text travels in the URL, and servers take a request line of 8 KiB. */
const maxUrlBytes = 7000;

export const messageTooLarge = (limit: number) =>
  new InputError(t(`消息太长，最多 ${limit} 字节`, `The message is too large; the limit is ${limit} bytes`));

export function checkSize(text: string, overHttp = false): void {
  const [encoded, limit] = overHttp
    ? [String(new URLSearchParams({ text })), maxUrlBytes]
    : [JSON.stringify(text).slice(1, -1), maxMessageBytes];
  if (Buffer.byteLength(encoded) > limit) throw messageTooLarge(limit);
}

export interface Letter {
  address: Address;
  /** Of the player or the group. */
  name: Phrase;
  body: string | Image;
  /** For text, where the hub cannot be reached. */
  overHttp?: boolean;
}

/** Another agent may have written the same words, so only their absence settles anything. */
async function lookFor(session: Session, address: Address, content: string, since: Date): Promise<Finding> {
  const latest = await chatHub(session).history(address, pageSize);
  const mayBeOurs = latest.some(
    (message) => message.speakId === staffId && message.content === content && +(message.time ?? since) > +since - 2000,
  );
  if (!mayBeOurs && !latest.some(({ unreadable }) => unreadable)) return 'absent';
  return { outcome: 'unknown', message: t('可能已发出，请先查看记录', 'It may have gone; read the chat first') };
}

export function messagePlan(session: Session, { address, name, body, overHttp = false }: Letter): Plan {
  const { api } = session;
  const isText = typeof body === 'string';
  if (isText) checkSize(body, overHttp);
  const since = session.now();
  let content = isText ? body : '';
  async function send(): Promise<boolean> {
    if (!isText) content = await uploadImage(session, body);
    if (!overHttp) return chatHub(session).send(address, isText ? contentTypes.text : contentTypes.image, content);
    if (isPrivate(address)) return insertPrivateChat(api, address.userId, content);
    return insertPublicChat(api, address.lotteryId, address.playId, content);
  }
  const target = isPrivate(address) ? { userId: address.userId } : { id: chatKey(address) };
  return {
    action: 'chat.send',
    title: isText ? t('发送消息', 'Send a message') : t('发送图片', 'Send an image'),
    minor: true,
    messages: {
      done: joined([!isText && uploaded, t('已发送', 'Sent')], t('，', '; ')),
      failed: t('发送失败', 'Not sent'),
    },
    changes: [{ ...target, label: name, send, readBack: () => lookFor(session, address, content, since) }],
    async afterwards(results) {
      if (isPrivate(address) && results[0]?.outcome === 'done') await takeChat(session, address, { hasAnswered: true });
      return [...results];
    },
  };
}
