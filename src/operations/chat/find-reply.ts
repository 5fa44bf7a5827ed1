// A colleague's reply is pushed without its addressee.
import { type Address, type ChatHub, isPrivate, type Spoken, staffId } from '../../hub/chat.ts';
import type { ListedChat } from '../../state/chat/directory.ts';

const mostOfEachKind = 4;
const lastMessages = 3;
const sameMomentMs = 2000;

/** Looks at the ends of the latest chats, and of those that have waited longest. `chats` are the latest first. */
export async function findReply(
  hub: ChatHub,
  chats: readonly ListedChat[],
  account: number,
  said: Spoken,
): Promise<Address | undefined> {
  const own = chats.filter(({ address }) => isPrivate(address) && address.account === account);
  const unread = own.filter(({ count }) => count > 0);
  const likely = [
    ...new Set([...own.slice(0, mostOfEachKind), ...unread.slice(0, mostOfEachKind), ...unread.slice(-mostOfEachKind)]),
  ];
  const isIt = ({ speakId, content, time }: Spoken) =>
    speakId === staffId &&
    content === said.content &&
    (!time || !said.time || Math.abs(+time - +said.time) < sameMomentMs);
  const ends = await Promise.all(likely.map(({ address }) => hub.history(address, lastMessages)));
  const found = likely.filter((_chat, at) => ends[at]?.some(isIt));
  return found.length === 1 ? found[0]?.address : undefined;
}
