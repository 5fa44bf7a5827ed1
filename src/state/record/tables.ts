// The small tables of schema.ts. The journal, its requests and the transfers have files of their own.

import type { Day } from '../../domain/time.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Sql } from './database.ts';
import { KeyedTable, RecordTable, type Signed } from './table.ts';

export interface Hold extends Signed {
  kind: 'up' | 'down';
  id: string;
  note: string;
}

export const holds = new RecordTable<Hold>('holds', ({ kind, id }) => ({ kind, id }));

export interface Note extends Signed {
  userId: string;
  text: string;
}

export const playerNotes = new RecordTable<Note>('notes', ({ userId }) => ({ player: userId }));

export const handoverNotes = new RecordTable<Omit<Note, 'userId'>>('shift_notes', ({ time }) => ({
  at: Date.parse(time),
}));

// What players have asked to be kept from. Both tables are only ever added to.
interface AboutPlayer extends Signed {
  userId: string;
  hostTime: string;
}

export interface Membership {
  TelId: string;
  MId: string;
}

export interface ExclusionLine extends AboutPlayer {
  /** Its last second; null records that a person has restored the player. */
  until: string | null;
  reason: string;
  /** The ban is older than the exclusion, and so has a cause of its own. */
  wasBanned?: boolean | undefined;
  /** A line with this repeats the exclusion that stands, to add a Telegram membership that it has turned off. */
  turnedOff?: Membership | undefined;
}

export const periods = ['daily', 'weekly', 'monthly'] as const;

export type Period = (typeof periods)[number];

export interface CapLine extends AboutPlayer {
  period: Period;
  /** Null removes the cap. */
  amount: string | null;
  /** It takes effect a day after it was asked for. */
  waits: boolean;
}

export const exclusionLines = new RecordTable<ExclusionLine>('exclusions', ({ userId }) => ({ player: userId }));

export const capLines = new RecordTable<CapLine>('top_up_limits', ({ userId }) => ({ player: userId }));

/** What the team has made of a player's chat with one account. It is signed by whoever changed it last. */
export interface ChatMark extends Signed {
  userId: string;
  account: number;
  /** The last message that needs no answer. */
  doneThrough?: string | undefined;
  /** It ends at `until`, or with a message after `through`. */
  snooze?: { through: string; until: string } | undefined;
  /** Someone here has seen it waiting, so it is looked at however old it gets. */
  isOpen?: boolean;
  /** The signer has opened or answered it. */
  isTaken?: boolean;
  /** Counted so that each answer changes the mark, which tells other consoles where it went. */
  answers?: number;
}

const chatKey = ({ account, userId }: Pick<ChatMark, 'account' | 'userId'>): string => `${account}:${userId}`;

export const chatMarks = new KeyedTable<ChatMark>('chats', 'chat', (mark) => ({ chat: chatKey(mark) }));

export const findChatMark = (record: Sql, chat: Pick<ChatMark, 'account' | 'userId'>): ChatMark | undefined =>
  chatMarks.find(record, chatKey(chat));

// What has been learnt of the server: its dialect, and the kinds of write that it does, or does not do, as asked.
/** A dialect setting, as `profile set` would take it. */
export const dialectRows = new KeyedTable<Signed & { key: string; value: string }>('dialect', 'key', ({ key }) => ({
  key,
}));

export const storedDialect = (record: Sql): Record<string, string> =>
  Object.fromEntries(dialectRows.all(record).map(({ key, value }) => [key, value]));

/** A proof, or with `blocked` a block. */
export interface KindStanding extends Signed {
  kind: string;
  /** The digest of the dialect under which it was found, and the profile that found it. */
  dialect: string;
  profile: string;
  /** What was asked and what happened, or what differs. */
  blocked?: Phrase | undefined;
  /** `doctor` found it, and nothing was sent. */
  onPaper?: boolean | undefined;
  /** What was read back was as asked, but bore neither our reference nor our name. */
  unsigned?: boolean | undefined;
}

export const standings = new RecordTable<KindStanding>('kinds', ({ kind }) => ({ kind }));

// The settings that decide where money goes, as the last close saw them, and what changed behind the journal's back.
export interface PicturedItem {
  /** The action of its editor, and its id there. */
  editor: string;
  id: string | undefined;
  title: Phrase;
  texts: Record<string, string>;
}

export interface SettingsPicture {
  area: string;
  /** When the reading began, by the server's clock. */
  time: string;
  /** The edits of that same moment that it shows already, and those that it may show. */
  known: string[];
  perhaps: string[];
  items: Record<string, PicturedItem>;
}

export const pictures = new KeyedTable<SettingsPicture>('pictures', 'area', ({ area }) => ({ area }));

/** `day` is when it was noticed. */
export const storedFindings = new RecordTable<{ day: Day; time: string; area: string; about: Phrase }>(
  'findings',
  ({ day }) => ({ day }),
);

// What is known to be missing from a record, and when a person last answered for that.
/** What could not be read when it was imported or merged. Writes stop while there is one; a repair removes them. */
export const gaps = new RecordTable<{ text: Phrase }>('gaps');

interface Repair {
  /** By this machine's clock, in milliseconds. Whatever a profile saw before this need no longer be here. */
  at: number;
  /** By the server's. */
  time: string;
}

export const repairs = new RecordTable<Repair>('repairs');

export const jobs = ['sweep', 'backup', 'close'] as const;

export type Job = (typeof jobs)[number];

export const jobTimes = new KeyedTable<{ job: Job; time: string }>('job_times', 'job', ({ job }) => ({ job }));

/** What a quiet run has told. Losing a row costs one message, so records that are merged do not bring theirs. */
export interface Told {
  /** Digests of the thing, and of the command line that saw it last. */
  about: string;
  job: string;
  at: number;
}

export const told = new RecordTable<Told>('told', ({ about, job, at }) => ({ about, job, at }));
