// Every message of every chat, once: those that are pushed, and those that a push which did not fit stood for.
import { compareIds, type Id } from '../../domain/ids.ts';
import { asFarAsRead, isUnreadable, readable, type UnreadableRow } from '../../domain/unreadable.ts';
import type { Session } from '../../engine/session.ts';
import { type Address, chatKey, isPrivate, type Message, type Spoken } from '../../hub/chat.ts';
import { chatHub } from './hub.ts';

const lookBackMs = 60_000;
const rememberedMs = 3 * lookBackMs;
/** Times come to the second, and a push need not bear quite the time that is stored. */
const sameMomentMs = 1000;
const pageSize = 100;
const longestWalk = 25;

interface Seen {
  /** A push from the staff does not say whom it is for, so the player is no part of this. */
  words: string;
  time: Date | null;
  seenAt: number;
}

const seen = (address: Address, { speakId, content, time }: Spoken): Seen => ({
  words: `${isPrivate(address) ? address.account : chatKey(address)} ${speakId} ${content}`,
  time,
  seenAt: performance.now(),
});

function forgetOld(list: Seen[]): void {
  while (list[0] && performance.now() - list[0].seenAt > rememberedMs) list.shift();
}

/** Each sighting of one kind answers for one of the other. True if this one is of a new message. */
function isNews(sighting: Seen, own: Seen[], others: Seen[]): boolean {
  for (const list of [own, others]) forgetOld(list);
  const { words, time } = sighting;
  const twin = others.findIndex(
    (other) => other.words === words && (!time || !other.time || Math.abs(+time - +other.time) <= sameMomentMs),
  );
  if (twin < 0) own.push(sighting);
  else others.splice(twin, 1);
  return twin < 0;
}

export class Feed {
  private readonly startedAt = performance.now();
  private readonly pushed: Seen[] = [];
  private readonly readBack: Seen[] = [];
  /** By chat: how far its history has been read. */
  private readonly lastIds = new Map<string, Id>();

  constructor(
    private readonly session: Session,
    private readonly follows: (address: Address) => boolean,
    private readonly listener: (address: Address, said: Spoken) => void,
  ) {}

  hear(address: Address, said: Spoken): void {
    if (isNews(seen(address, said), this.pushed, this.readBack)) this.listener(address, said);
  }

  /** Passes on what the last minute's pushes have left out. Resolves with what cannot be read this way either. */
  async catchUp(): Promise<UnreadableRow[]> {
    const hub = chatHub(this.session);
    const now = await this.session.serverNow();
    const since = +now - Math.min(performance.now() - this.startedAt, lookBackMs) - sameMomentMs;
    const accounts = await asFarAsRead(hub.accounts());
    const lists = [...readable(accounts).map(({ type }) => hub.players(type)), hub.groups()];
    const chats = (await Promise.all(lists.map(asFarAsRead))).flat();
    const lost = [...accounts, ...chats].filter(isUnreadable);
    for (const { address, time } of readable(chats)) {
      if (!this.follows(address) || (time && +time < since)) continue;
      for (const message of await this.readSince(address, since)) {
        this.lastIds.set(chatKey(address), message.id);
        if (message.unreadable) lost.push(message.unreadable);
        else if (isNews(seen(address, message), this.readBack, this.pushed)) this.listener(address, message);
      }
    }
    return lost;
  }

  private async readSince(address: Address, since: number): Promise<Message[]> {
    const last = this.lastIds.get(chatKey(address)) ?? '0';
    const isOld = ({ id, time }: Message) => compareIds(id, last) <= 0 || (time !== null && +time < since);
    const fresh: Message[] = [];
    for await (const older of chatHub(this.session).pagesBack(address, pageSize, longestWalk)) {
      const edge = older.findLastIndex(isOld);
      fresh.unshift(...older.slice(edge + 1));
      if (edge >= 0) break;
    }
    // Where no time can be read, nothing tells a missed message from an old one.
    const first = fresh.findIndex(({ time, unreadable }) => time || unreadable);
    return first < 0 ? [] : fresh.slice(first);
  }
}
