// All that waits for a person, the longest wait first.
import { setTimeout as sleep } from 'node:timers/promises';
import { orderKindOf } from '../../api/money/orders.ts';
import { ExpectedError, explain, SignedOutError } from '../../domain/errors.ts';
import { compareIds, type Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import { firstPage } from '../../domain/paging.ts';
import { columnsOf, waitCell } from '../../engine/declare/columns.ts';
import { computed, defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { openUnknowns, recordOf } from '../../engine/record/entries.ts';
import { perSession, type Session } from '../../engine/session.ts';
import { chatKey } from '../../hub/chat.ts';
import { Cue } from '../../state/store.ts';
import { en, joined, joinedIfAny, labelled, type Phrase, t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { chatDesk } from '../chat/desk.ts';
import { waitingChats } from '../chat/unanswered.ts';
import { previewOf, type UnansweredChat } from '../chat/waiting.ts';
import { type HeldOrder, withHolds } from '../money/orders/keeping.ts';
import { type OrderKind, orderQueue } from '../money/orders/queue.ts';
import { kindLabels } from '../money/orders/review-text.ts';
import { pendingWatch } from '../money/pending.ts';
import { allPending, pendingPage, type Queue, type QueueRow } from '../money/queue.ts';
import { type Rebate, rebateQueue } from '../money/rebates/queue.ts';
import { loadedStatement } from '../money/statements/loaded.ts';
import { openTransfers, type TransferRow } from '../money/transfers/list.ts';
import { describeTransfer, transferStateCell } from '../money/transfers/standing.ts';
import { progressPart } from '../money/whereabouts.ts';
import { actionName } from '../team/action-names.ts';
import { type JournalRow, journalRow } from '../team/journal-rows.ts';
import { waitingRequests } from '../team/requests/find.ts';
import { describeRequest, type RequestRow, requestRow } from '../team/requests/list.ts';

type Subject =
  | { kind: OrderKind; order: HeldOrder }
  | { kind: 'rebates'; rebates: Rebate[] }
  | { kind: 'request'; request: RequestRow }
  | { kind: 'unknown'; entry: JournalRow }
  | { kind: 'transfer'; transfer: TransferRow }
  | { kind: 'chat'; chat: UnansweredChat };

interface Facts {
  id: string | null;
  userId: Id | null;
  amount: Money | null;
  since: Date | null;
}

/** `why` is for programs, and `says` for people. */
export type InboxRow = Subject & Facts & { why: string; says: Span; payNo?: string; payName?: string };

function item(subject: Subject, { id, userId, amount }: Omit<Facts, 'since'>, since: Date | null, says: Span) {
  return { ...subject, id, userId, amount, since, says, why: en(says.text) };
}

export const inboxKey = ({ kind, id }: { kind: string; id: string | null }): string => `${kind} ${id}`;

const readings = perSession(() => new Map<string, { mark: string; rows: Promise<unknown> }>());

/** The next load asks the server for everything. */
export const forgetInbox = (session: Session): void => readings(session).clear();

/** A queue is read again only when it may have changed. It first asks what the counts ask, and shares their answer. */
function keptPending<Row extends QueueRow>(queue: Queue<Row>): Promise<Row[]> {
  const { session, name } = queue;
  const kept = readings(session);
  const mark = `${pendingWatch(session).queues.get()} ${session.changed.get()}`;
  if (kept.get(name)?.mark !== mark) {
    const rows = pendingPage(queue, firstPage).then((page) =>
      page.rows.length >= page.total ? page.rows : allPending(queue),
    );
    kept.set(name, { mark, rows });
    rows.catch(() => kept.get(name)?.rows === rows && kept.delete(name));
  }
  return kept.get(name)?.rows as Promise<Row[]>;
}

/** One that waits for a second operator is listed as that request. */
async function orderRows(session: Session, kind: OrderKind): Promise<InboxRow[]> {
  const orders = withHolds(session, await keptPending(orderQueue(session, kind)));
  const statement = loadedStatement(session).get();
  return orders
    .filter((order) => !order.request && orderKindOf(order) === kind)
    .map((order) => {
      const { payNo, payName } = order;
      const [says = { text: joined([t('订单', 'order'), order.id, payName]) }] = progressPart(order, statement);
      return { ...item({ kind, order }, { ...order, amount: order.balance }, order.payTime, says), payNo, payName };
    });
}

async function rebateRows(session: Session): Promise<InboxRow[]> {
  const rebates = await keptPending(rebateQueue(session));
  const [since = null] = rebates.flatMap(({ rebateDate }) => rebateDate ?? []).sort((a, b) => +a - +b);
  const facts = { id: null, userId: null, amount: Money.sum(rebates.map(({ expectedRebate }) => expectedRebate)) };
  const text = t(`${rebates.length} 笔`, `${rebates.length} pending`);
  return rebates.length > 0 ? [item({ kind: 'rebates', rebates }, facts, since, { text })] : [];
}

const requestRows = (session: Session): InboxRow[] =>
  waitingRequests(session)
    .map(requestRow)
    .map((request) =>
      item({ kind: 'request', request }, request, request.time, { text: describeRequest(request.request) }),
    );

const unknownRows = (session: Session): InboxRow[] =>
  openUnknowns(session)
    .map((entry) => journalRow(session, entry))
    .map((entry) => {
      const text = joined([entry.operator, actionName(entry.action), entry.target]);
      return item({ kind: 'unknown', entry }, entry, entry.time, { text, tone: 'bad' });
    });

/** The player has waited since the order, whatever has been tried meanwhile. */
const transferRows = (session: Session): InboxRow[] =>
  openTransfers(session)
    .filter(({ state }) => state !== 'listed')
    .map((transfer) => {
      const { payNo, payName, payTime, verifyTime, stored } = transfer;
      const says = { text: describeTransfer(stored), tone: stored.state === 'failed' ? ('bad' as const) : undefined };
      return { ...item({ kind: 'transfer', transfer }, transfer, payTime ?? verifyTime, says), payNo, payName };
    });

/** A console shows the money without the chats, rather than wait longer for them to connect. */
const longestChatWaitMs = 3000;

async function chatRows(session: Session): Promise<InboxRow[]> {
  const tooSlow = async () => {
    await sleep(longestChatWaitMs, undefined, { ref: false });
    throw new ExpectedError(t('还在读取', 'they are still being read'));
  };
  const chats = await Promise.race([waitingChats(session), ...(chatDesk(session).running ? [tooSlow()] : [])]);
  return chats.map((chat) => {
    const { userId, since, text, handledBy } = chat;
    const says = { text: joined([handledBy && t(`[${handledBy} 在处理]`, `[${handledBy} has it]`), previewOf(text)]) };
    return item({ kind: 'chat', chat }, { id: chatKey(chat), userId, amount: null }, since, says);
  });
}

async function recordRows(session: Session): Promise<InboxRow[]> {
  return [requestRows, unknownRows, transferRows].flatMap((rowsOf) => rowsOf(session));
}

const labels = {
  ...kindLabels,
  rebates: t('回红', 'rebates'),
  request: t('待批', 'request'),
  unknown: t('结果不明', 'unknown'),
  transfer: t('转账', 'transfer'),
  chat: t('未回复', 'chat'),
};

const notRead = (source: Phrase, cause: Phrase) =>
  labelled(joined([t('未能读取', 'Could not read'), source], t('', ' ')), cause);

async function loadInbox(session: Session) {
  const record = t('本地记录（待批、结果不明、转账）', 'the record (requests, unknown outcomes, transfers)');
  const sources: [Phrase, Promise<InboxRow[]>][] = [
    [t('上分', 'top-ups'), orderRows(session, 'up')],
    [t('下分', 'withdrawals'), orderRows(session, 'down')],
    [labels.rebates, rebateRows(session)],
    [t('客服会话', 'chats'), chatRows(session)],
    [record, recordRows(session)],
  ];
  const caveats: Phrase[] = [];
  const found = await Promise.all(
    sources.map(([source, rows]) =>
      rows.catch((error) => {
        if (error instanceof SignedOutError) throw error;
        caveats.push(notRead(source, explain(error)));
        return [];
      }),
    ),
  );
  // A record in trouble reads as empty, which would say that nothing waits.
  const trouble = recordOf(session).trouble() && recordOf(session).toldWarning();
  return {
    slots: found.flat().sort((a, b) => Number(a.since) - Number(b.since) || compareIds(a.id ?? '', b.id ?? '')),
    caveat: joinedIfAny(
      [...caveats, trouble && notRead(record, trouble), ...session.shortQueues.get().values()],
      t('；', '; '),
    ),
  };
}

const changes = perSession((session) => {
  const cue = new Cue();
  const { unanswered, unread } = chatDesk(session);
  for (const source of [pendingWatch(session).queues, loadedStatement(session), unanswered, unread])
    source.subscribe(cue.fire);
  return cue;
});

const column = columnsOf<InboxRow>();

const kinds = Object.entries(labels).map(([kind, label]) => option(kind, kind, label));

export const inboxList = defineList<InboxRow, object>({
  title: t('待办', 'Inbox'),
  filters: {},
  columns: [
    column.derived(
      'waited',
      t('等待', 'Waited'),
      // Rebates are a day old when they are made.
      ({ kind, since }, { now }) => ({ ...waitCell(since, now), ...(kind === 'rebates' && { tone: undefined }) }),
      { rank: 9, sortBy: ({ since }) => since && -since },
    ),
    column.choice('kind', t('事项', 'What'), kinds, {
      rank: 9,
      cell: (row) => ({
        text: row.kind === 'transfer' ? transferStateCell(row.transfer.state).text : labels[row.kind],
      }),
    }),
    column.id('id', t('编号', 'No.'), { only: 'detail' }),
    column.id('userId', t('玩家ID', 'Player'), { rank: 9 }),
    column.money('amount', t('金额', 'Amount'), { rank: 9 }),
    column.time('since', t('开始等待', 'Since'), { only: 'detail' }),
    column.text('why', t('说明', 'Why'), { rank: 8, cell: ({ says }) => says }),
  ],
  fetch: computed(loadInbox),
  pageSize: 500,
  id: inboxKey,
  player: ({ userId }) => userId ?? undefined,
  cue: changes,
  queue: 'inbox',
});
