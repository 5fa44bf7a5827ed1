import { ExpectedError, InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import {
  asFarAsRead,
  describeUnreadable,
  isUnreadable,
  readable,
  type UnreadableRow,
} from '../../domain/unreadable.ts';
import { perSession, type Session } from '../../engine/session.ts';
import {
  type Address,
  type ChatAccount,
  type ChatHub,
  chatKey,
  isPrivate,
  type PrivateAddress,
  type Spoken,
  staffId,
} from '../../hub/chat.ts';
import { Conversation, pageSize, type Transcript } from '../../state/chat/conversation.ts';
import { Directory, type ListedChat } from '../../state/chat/directory.ts';
import { coalesced, Store } from '../../state/store.ts';
import { t } from '../../text/phrase.ts';
import { pendingWatch } from '../money/pending.ts';
import { noSuchPlayer } from '../players/lookup.ts';
import { findReply } from './find-reply.ts';
import { chatHub, privateAddress } from './hub.ts';
import { Outbox } from './outbox.ts';
import { contentTypes, type Letter } from './send.ts';
import { forgetEnd, isWaiting, takeChat, type UnansweredChat, unansweredAmong } from './waiting.ts';

export interface ChatState {
  /** Undefined until the lists have been read. */
  accounts: readonly ChatAccount[] | undefined;
  chats: readonly ListedChat[];
  open: { chat: ListedChat; conversation: Conversation; transcript: Transcript } | undefined;
  connected: boolean;
  error: unknown;
  /** Accounts and chats that are missing from the lists. */
  unreadable: readonly UnreadableRow[];
}

/** However fast messages come, the screen hears of them at most this often. */
const publishEveryMs = 250;

/** The agent's side of every chat. It runs for as long as the console is signed in, whatever is on screen. */
class ChatDesk {
  readonly state: Store<ChatState>;
  /** Of players only: every bet is a line in a group. Null while it cannot be known. */
  readonly unread = new Store<number | null>(null);
  /** The chats that wait or are snoozed, the longest wait first. It changes only when they do. */
  readonly unanswered = new Store<readonly UnansweredChat[]>([]);
  readonly outbox: Outbox;
  /** Unsent text, by chat. */
  readonly drafts = new Map<string, { text: string; caret: number }>();
  private readonly hub: ChatHub;
  private readonly directory = new Directory();
  private accounts: readonly ChatAccount[] | undefined;
  private current: { address: Address; conversation: Conversation } | undefined;
  private error: unknown;
  private unreadable: UnreadableRow[] = [];
  private watchers = 0;
  running = false;
  private awaitsHub = false;
  private slowReload: NodeJS.Timeout | undefined;
  private alarm: NodeJS.Timeout | undefined;
  private publishedAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {
    this.hub = chatHub(session);
    this.outbox = new Outbox(session, (letter) => this.sent(letter));
    this.state = new Store(this.snapshot());
  }

  /** Returns the way to stop. */
  start(): () => void {
    this.running = true;
    const refresh = () => (this.hub.connected ? this.reload() : this.publish());
    const subscriptions = [
      this.hub.onMessage((address, said) => this.hear(address, said)),
      // The first reading waits for the first connection, and so has missed nothing.
      this.hub.onStatus((connected) => (connected && this.awaitsHub ? this.publish() : refresh())),
      this.hub.onMisfit(refresh),
      // The accounts may have been edited.
      this.session.settingsChanged.subscribe(refresh),
      this.session.changed.subscribe(this.recount),
      pendingWatch(this.session).record.subscribe(this.recount),
    ];
    void this.hub.keepConnected();
    this.reload();
    return () => {
      this.running = false;
      clearTimeout(this.alarm);
      for (const unsubscribe of subscriptions) unsubscribe();
      void this.hub.stop();
    };
  }

  /** The open chat counts as read only while it is on screen. Returns the way to look away. */
  watch(): () => void {
    this.watchers++;
    this.readCurrent();
    this.publish();
    return () => void this.watchers--;
  }

  open(address: Address): void {
    if (!this.isCurrent(address)) {
      const read = (before?: Id) =>
        before || this.session.readOnly
          ? this.hub.history(address, pageSize, before)
          : this.hub.readLatest(address, pageSize);
      this.current = { address, conversation: new Conversation(read, () => this.publishSoon()) };
      forgetEnd(this.session, address);
    }
    this.readCurrent();
    this.publish();
    // The first page answers a key, so it is not kept waiting.
    this.publishedAt = 0;
  }

  /** The player's chat that waits, or else that they last wrote in. `account` decides where that leaves it open. */
  async find(userId: Id, account?: number): Promise<{ address: PrivateAddress; name: string }> {
    const player = await this.hub.findPlayer(userId);
    if (!player) throw new InputError(noSuchPlayer);
    const written = this.directory
      .list()
      .flatMap(({ address, content }) => (isPrivate(address) && content ? address : []));
    const waiting = this.unanswered.get();
    const known = [...waiting.filter((chat) => chat.account === account), ...waiting, ...written].find(
      (chat) => chat.userId === userId,
    );
    const address = await privateAddress(this.session, userId, known?.account ?? account);
    return { address, name: this.directory.add(address, player.name).name };
  }

  /** The one after the open chat among those that wait. Those that a colleague is handling come last. */
  async nextWaiting(): Promise<Address | undefined> {
    const waiting = (await unansweredAmong(this.session, this.directory.list())).filter(isWaiting);
    const isFree = ({ handledBy }: UnansweredChat) => !handledBy || handledBy === this.session.profile.username;
    const line = [...waiting.filter(isFree), ...waiting.filter((chat) => !isFree(chat))];
    const next = line[(line.findIndex((chat) => this.isCurrent(chat)) + 1) % line.length];
    return next && { userId: next.userId, account: next.account };
  }

  readonly reload = coalesced(async () => {
    if (!this.running) return;
    const { hub, directory } = this;
    const unreadable: UnreadableRow[] = [];
    const noting = async <Row>(list: Promise<Row[]>) => {
      const slots = await asFarAsRead(list);
      unreadable.push(...slots.filter(isUnreadable));
      return readable(slots);
    };
    try {
      this.awaitsHub = true;
      await hub.connect().finally(() => {
        this.awaitsHub = false;
      });
      const [accounts] = await Promise.all([noting(hub.accounts()), directory.merge(() => noting(hub.groups()))]);
      await Promise.all(accounts.map(({ type }) => directory.merge(() => noting(hub.players(type)))));
      this.accounts = accounts;
      this.unreadable = unreadable;
      this.error = undefined;
      this.readCurrent();
    } catch (error) {
      this.error = error;
    }
    this.publishSoon();
    this.recount();
  });

  /** From the lists as they are loaded. Throws if those may lack a chat. */
  async readUnanswered(): Promise<UnansweredChat[]> {
    while (!this.accounts && !this.error)
      await new Promise<void>((resolve) => {
        const stop = this.state.subscribe(() => resolve(void stop()));
      });
    if (this.error) throw this.error;
    if (!this.hub.connected) throw new ExpectedError(t('客服连接已断开', 'The chat is offline'));
    if (this.unreadable.length > 0) throw new ExpectedError(describeUnreadable(this.unreadable));
    return unansweredAmong(this.session, this.directory.list());
  }

  /** A failure keeps what was known: the lists say when they are stale. */
  private readonly recount = coalesced(async () => {
    if (!this.running || !this.hub.connected) return;
    const chats = this.directory.list();
    const open = await unansweredAmong(this.session, chats, ({ address }) => {
      if (chats.some((chat) => chat === this.directory.get(address))) this.directory.markRead(address);
      this.publishSoon();
    }).catch(() => undefined);
    if (!open) return;
    if (JSON.stringify(open) !== JSON.stringify(this.unanswered.get())) this.unanswered.set(open);
    const current = open.find((chat) => this.isOnScreen(chat));
    if (current && isWaiting(current) && (await takeChat(this.session, current))) this.recount();
    clearTimeout(this.alarm);
    // Snoozes end, and a chat that was taken falls free, with no word from anyone.
    if (open.some(({ snoozedUntil, handledBy }) => snoozedUntil ?? handledBy))
      this.alarm = setTimeout(this.recount, this.session.timing.refreshMs).unref();
  });

  private doubt(address: Address): void {
    forgetEnd(this.session, address);
    this.recount();
  }

  private isCurrent(address: Address): boolean {
    return this.current !== undefined && chatKey(this.current.address) === chatKey(address);
  }

  private isOnScreen(address: Address): boolean {
    return this.watchers > 0 && this.isCurrent(address);
  }

  private readCurrent(): void {
    if (!this.current || this.watchers === 0) return;
    this.directory.markRead(this.current.address);
    this.current.conversation.catchUp();
    this.recount();
  }

  private hear(address: Address, said: Spoken): void {
    const isRead = this.isOnScreen(address);
    if (said.speakId !== staffId) {
      this.directory.hear(address, said, isRead);
      if (isPrivate(address)) this.doubt(address);
      if (isRead) this.current?.conversation.hear(said);
    } else if (isPrivate(address)) {
      // It does not say whom it is for. Our own are placed by `sent`; a colleague's must be looked for.
      if (!this.outbox.letters.get().some(({ body }) => body === said.content))
        void this.placeReply(address.account, said);
    } else {
      this.directory.hear(address, said, true);
      if (isRead) this.readCurrent();
    }
    this.publishSoon();
  }

  /** A reply that is not found in the likeliest chats shows in its own when that is opened, and in the list later. */
  private async placeReply(account: number, said: Spoken): Promise<void> {
    this.readCurrent();
    const found = await findReply(this.hub, this.directory.list(), account, said).catch(() => undefined);
    if (found) {
      this.directory.answered(found, said);
      this.doubt(found);
      this.publishSoon();
    } else {
      this.slowReload ??= setTimeout(() => {
        this.slowReload = undefined;
        this.reload();
      }, this.session.timing.refreshMs).unref();
    }
  }

  private sent({ address, body }: Letter): void {
    if (typeof body === 'string') {
      const said = {
        speakId: staffId,
        name: '',
        content: body,
        contentType: contentTypes.text,
        time: this.session.now(),
      };
      this.directory.hear(address, said, true);
      if (this.isOnScreen(address)) this.current?.conversation.hear(said);
    } else this.readCurrent();
    this.doubt(address);
    this.publish();
  }

  private snapshot(): ChatState {
    const { accounts, current, directory, error, unreadable } = this;
    const chat = current && directory.get(current.address);
    const open = chat && { chat, conversation: current.conversation, transcript: current.conversation.transcript };
    return { accounts, chats: directory.list(), open, connected: this.hub.connected, error, unreadable };
  }

  private publishSoon(): void {
    const wait = this.publishedAt + publishEveryMs - performance.now();
    this.timer ??= setTimeout(() => this.publish(), Math.max(0, wait)).unref();
  }

  private publish(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.publishedAt = performance.now();
    const state = this.snapshot();
    this.state.set(state);
    const isKnown = state.connected && state.accounts && !state.error && state.unreadable.length === 0;
    this.unread.set(isKnown ? unreadOf(state.chats.filter(({ address }) => isPrivate(address))) : null);
  }
}

export const unreadOf = (chats: readonly ListedChat[]): number => chats.reduce((sum, { count }) => sum + count, 0);

export const chatDesk = perSession((session) => new ChatDesk(session));
