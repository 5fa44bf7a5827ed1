import { chatPlayer, contentTypes, spokenFields, summaryFields } from '../api/chat/chat.ts';
import { completed } from '../api/http/saving.ts';
import * as wire from '../api/http/wire.ts';
import { fateOf } from '../domain/errors.ts';
import { compareIds, type Id, largestId } from '../domain/ids.ts';
import { asFarAsRead, isUnreadable, mapRows, type Slot, type UnreadableRow } from '../domain/unreadable.ts';
import { Hub } from './hub.ts';

/** Every agent speaks under this id. */
export const staffId = '11114';

/** `account` is the `type` of the customer-service account that the player wrote to. */
export type PrivateAddress = { userId: Id; account: number };
export type GroupAddress = { lotteryId: Id; playId: Id };
export type Address = PrivateAddress | GroupAddress;

export const isPrivate = (address: Address): address is PrivateAddress => 'userId' in address;

export const chatKey = (address: Address): string =>
  isPrivate(address) ? `${address.account}:${address.userId}` : `${address.lotteryId}/${address.playId}`;

const spoken = wire.row(spokenFields);
const message = wire.row({ id: wire.id, ...spokenFields });
const account = wire.row({ type: wire.number, name: wire.text });
const groupFields = { lotteryId: wire.id, playId: wire.id };

/** A message as it is pushed: it has no id. */
export type Spoken = wire.Parsed<typeof spoken>;
export type Message = wire.Parsed<typeof message> & { unreadable?: UnreadableRow };
export type ChatAccount = wire.Parsed<typeof account>;

export interface ChatSummary {
  address: Address;
  name: string;
  time: Date | null;
  content: string;
  /** Unread. */
  count: number;
}

const messages = wire.listOf(message, ['content']);
const players = wire.listOf(chatPlayer);
const groups = wire.listOf(wire.row({ ...groupFields, ...summaryFields }));

const argumentsOf = (address: Address) =>
  isPrivate(address)
    ? [wire.idNumber(address.userId), address.account]
    : [wire.idNumber(address.lotteryId), wire.idNumber(address.playId)];

/** A message that cannot be read keeps its place, so that paging goes on. Without an id it borrows its neighbour's. */
function withStandIns(slots: Slot<Message>[]): Message[] {
  let id = slots.find((slot) => slot.id)?.id ?? '0';
  return slots.map((slot) => {
    id = slot.id ?? id;
    if (!isUnreadable(slot)) return slot;
    return { id, speakId: '', name: '', content: '', contentType: contentTypes.text, time: null, unreadable: slot };
  });
}

/** Asking for the messages before this id gives the latest, and clears the chat's unread count. */
const latestAndRead = '0';
const largestShortId = String(2 ** 31 - 1);

export class ChatHub extends Hub {
  /** Asking for the messages before this one gives the latest too, and clears nothing. */
  private beyondLatest = String(largestId);

  accounts(): Promise<ChatAccount[]> {
    return this.ask('getcustomerservice', wire.listOf(account));
  }

  players(account: number): Promise<ChatSummary[]> {
    return mapRows(this.ask('getuserlist', players, account), ({ userId, ...rest }) => ({
      address: { userId, account },
      ...rest,
    }));
  }

  groups(): Promise<ChatSummary[]> {
    return mapRows(this.ask('getgroup', groups), ({ lotteryId, playId, ...rest }) => ({
      address: { lotteryId, playId },
      ...rest,
    }));
  }

  /** Null when there is no such player. */
  findPlayer(userId: Id): Promise<{ name: string } | null> {
    return this.ask('seachuid', wire.maybe(wire.row({ name: wire.text })), wire.idNumber(userId));
  }

  /** Up to `size` messages, oldest first: the latest, or those just before an id. It marks nothing read. */
  async history(address: Address, size: number, before?: Id): Promise<Message[]> {
    if (before) return this.page(address, size, before);
    try {
      return await this.page(address, size, this.beyondLatest);
    } catch (error) {
      // A server whose ids have 32 bits cannot bind ours.
      if (fateOf(error) !== 'turnedAway') throw error;
      const page = await this.page(address, size, largestShortId);
      this.beyondLatest = largestShortId;
      return page;
    }
  }

  /** Walks back through a chat, from its latest page to its first. It marks nothing read. */
  async *pagesBack(address: Address, size: number, mostPages = Number.POSITIVE_INFINITY): AsyncGenerator<Message[]> {
    let before: Id | undefined;
    for (let pages = 0; pages < mostPages; pages++) {
      const page = await this.history(address, size, before);
      const older = page.filter(({ id }) => !before || compareIds(id, before) < 0);
      if (!older[0]) return;
      before = older[0].id;
      yield older;
    }
  }

  /** The latest messages for an agent who has the chat on screen, which marks it read. */
  readLatest(address: Address, size: number): Promise<Message[]> {
    return this.page(address, size, latestAndRead);
  }

  async markRead(address: PrivateAddress): Promise<boolean> {
    await this.invoke('getprivatelist', wire.anything, ...argumentsOf(address), wire.idNumber(latestAndRead), 1);
    return true;
  }

  private async page(address: Address, size: number, before: Id): Promise<Message[]> {
    const method = isPrivate(address) ? 'getprivatelist' : 'getpubliclist';
    const page = this.ask(method, messages, ...argumentsOf(address), wire.idNumber(before), size);
    return withStandIns(await asFarAsRead(page))
      .reverse()
      .sort((a, b) => compareIds(a.id, b.id));
  }

  send(address: Address, contentType: number, content: string): Promise<boolean> {
    const method = isPrivate(address) ? 'privatesend' : 'publicsend';
    return this.invoke(method, completed, ...argumentsOf(address), contentType, content);
  }

  /** A private message from the staff does not say whom it is for: its address has `staffId` for the player. */
  onMessage(listener: (address: Address, message: Spoken) => void): () => void {
    const stops = [
      this.on('PrivateMessage', wire.row({ type: wire.number, ...spokenFields }), ({ type, ...said }) =>
        listener({ userId: said.speakId, account: type }, said),
      ),
      this.on('LPublicMessage', wire.row({ chat: spoken, ...groupFields }), ({ chat, ...group }) =>
        listener(group, chat),
      ),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }
}
