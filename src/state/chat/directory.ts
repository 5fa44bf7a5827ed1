import { type Address, type ChatSummary, chatKey, isPrivate, type Spoken, staffId } from '../../hub/chat.ts';

export type ListedChat = ChatSummary & { key: string };

/** What we sent is dated by our reading of the server's clock, and its own copy to the second. */
const sameMomentMs = 2000;

const timeOf = ({ time }: ChatSummary) => time?.getTime() ?? 0;

/** Every chat that we know of, with its last line and its unread count. */
export class Directory {
  /** Players are kept in the order of their last message, oldest first. */
  private readonly chats = new Map<string, ListedChat>();
  /** For each list being read, the chats that have had a message meanwhile. */
  private readonly reads = new Set<Set<string>>();

  get(address: Address): ListedChat | undefined {
    return this.chats.get(chatKey(address));
  }

  /** Players, the latest first; groups, in the server's order. */
  list(): ListedChat[] {
    const all = [...this.chats.values()];
    const ofPlayers = ({ address }: ListedChat) => isPrivate(address);
    return [...all.filter(ofPlayers).reverse(), ...all.filter((chat) => !ofPlayers(chat))];
  }

  add(address: Address, name: string): ListedChat {
    const key = chatKey(address);
    const chat = this.chats.get(key) ?? { key, address, name, time: null, content: '', count: 0 };
    this.chats.set(key, chat);
    return chat;
  }

  hear(address: Address, { speakId, name, content, time }: Spoken, isRead: boolean): void {
    const chat = this.add(address, isPrivate(address) ? name : chatKey(address));
    const count = chat.count + Number(!isRead && speakId !== staffId);
    if (isPrivate(address)) this.chats.delete(chat.key);
    this.chats.set(chat.key, { ...chat, content, time, count });
    for (const heard of this.reads) heard.add(chat.key);
  }

  /** A colleague has replied, and so has read the chat, unless the player has written since. */
  answered(address: Address, said: Spoken): void {
    const chat = this.get(address);
    if (chat && said.time && timeOf(chat) > +said.time) return;
    this.hear(address, said, true);
    this.markRead(address);
  }

  markRead(address: Address): void {
    const chat = this.get(address);
    if (chat?.count) this.chats.set(chat.key, { ...chat, count: 0 });
  }

  /** Takes in one of the server's lists, without undoing what happened here while it was on its way. */
  async merge(read: () => Promise<ChatSummary[]>): Promise<void> {
    const heard = new Set<string>();
    this.reads.add(heard);
    const summaries = await read().finally(() => this.reads.delete(heard));
    for (const theirs of summaries) {
      const key = chatKey(theirs.address);
      const ours = this.chats.get(key);
      this.chats.set(key, ours ? reconciled(ours, theirs, heard.has(key)) : { ...theirs, key });
    }
    const players = [...this.chats.values()].filter(({ address }) => isPrivate(address));
    for (const chat of players.sort((a, b) => timeOf(a) - timeOf(b))) {
      this.chats.delete(chat.key);
      this.chats.set(chat.key, chat);
    }
  }
}

function reconciled(ours: ListedChat, theirs: ChatSummary, heardMeanwhile: boolean): ListedChat {
  const higher = Math.max(ours.count, theirs.count);
  if (heardMeanwhile) return { ...ours, name: theirs.name, count: higher };
  if (!isPrivate(ours.address)) return { ...ours, ...theirs, count: higher };
  // With no new line, what was read here stays read, even if the server does not keep track.
  const isUnchanged = ours.content === theirs.content && Math.abs(timeOf(ours) - timeOf(theirs)) < sameMomentMs;
  return { ...ours, ...theirs, count: isUnchanged ? Math.min(ours.count, theirs.count) : theirs.count };
}
