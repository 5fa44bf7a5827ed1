import { inPool } from '../../domain/pool.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import type { List } from '../../engine/declare/list.ts';
import { asData } from '../../engine/export/formats.ts';
import type { Session } from '../../engine/session.ts';
import { checkMark, momentSpans } from '../../operations/money/orders/review-text.ts';
import { factsByPlayer } from '../../operations/players/facts.ts';
import { planApproval } from '../../operations/team/requests/answers.ts';
import { findRequest } from '../../operations/team/requests/find.ts';
import { type RequestRow, requestList, requestRow } from '../../operations/team/requests/list.ts';
import { type RequestReview, requestParts, reviewRequest } from '../../operations/team/requests/review.ts';
import { joined, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import { addListVerbs } from '../kit/declared.ts';
import type { Io } from '../kit/io.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { writeOne } from '../kit/one-object.ts';
import { addOutputFlags } from '../kit/output-flags.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';
import { partsAsLines, reviewAsData } from '../money/order-show.ts';

const withFacts = (io: Io, row: RequestRow, found: RequestReview | undefined) => {
  const { review, trouble } = found ?? {};
  const doubts = [
    trouble,
    ...(review?.checks.filter(({ result }) => result !== 'clear') ?? []).map(({ text }) => text),
  ];
  return {
    ...row,
    ...(review ? reviewAsData(io, review) : {}),
    name: review?.player?.name ?? null,
    playerBalance: review?.player?.balance ?? null,
    flags: found ? io.say(joined([...doubts, ...(review?.signs ?? []).map(({ text }) => text)], '; ')) : null,
    mark: found && checkMark(review?.checks, found.order?.inOrOut && !row.request.asks.receipt),
  };
};

type Row = ReturnType<typeof withFacts>;

const column = columnsOf<Row>();

/** The review pane's facts, for the requests that still wait. */
function reviewedList(io: Io): List<Row, Parameters<typeof requestList.fetch>[1]> {
  const { title, filters } = requestList;
  return {
    ...{ title, filters },
    columns: [
      ...requestList.columns,
      column.text('name', t('昵称', 'Nickname'), { rank: 2 }),
      column.money('playerBalance', t('玩家余额', 'Balance'), { rank: 6 }),
      column.text('flags', t('核对', 'Checks'), {
        rank: 8,
        cell: ({ flags, mark }) => (flags ? { text: flags, tone: 'warn' } : (mark ?? { text: '' })),
      }),
      ...(['player', 'sinceTopUp', 'checks', 'signs', 'notes'] as const).map((key) => column.nested(key)),
    ],
    async fetch(session: Session, filter, request) {
      await session.serverNow();
      const page = await requestList.fetch(session, filter, request);
      const [factsOf, reviews] = [factsByPlayer(session), new Map<RequestRow, RequestReview>()];
      const waiting = page.rows.filter(({ state }) => state === 'waiting');
      await inPool(waiting, 12, async (row) => reviews.set(row, await reviewRequest(session, row.request, factsOf)));
      return { total: page.total, rows: page.rows.map((row) => withFacts(io, row, reviews.get(row))) };
    },
  };
}

export const requests: Define = (parent, context) => {
  const { io } = context;
  const verb = verbsOf(parent, context, 'list', 'approve 7K2M9XQA');
  const list = reviewedList(io);
  listCommand(
    verb(
      'list',
      t('列出申请，附核对结果', 'List the requests, with what their checks find'),
      '--json',
      '--state all --range today',
    ),
    context,
    list,
  );

  const show = verb(
    'show <id>',
    t('显示一个申请的收款人、玩家、核对结果和资金往来', "Show a request's payee, player, checks and money timeline"),
    '7K2M9XQA',
  );
  addOutputFlags(show, context).action(async (typed: string, flags) => {
    const session = openSession(context);
    await session.serverNow();
    const request = findRequest(session, typed);
    const found = await reviewRequest(session, request);
    const now = session.now();
    const { deciding, background } = requestParts(request, found, now);
    const timeline = (found.review?.timeline ?? []).map((moment) => momentSpans(moment, now).flat());
    const [data = {}] = asData([withFacts(io, requestRow(request), found)], list.columns);
    await writeOne(context, flags, { data, lines: partsAsLines([...deciding, ...background, ...timeline]) });
  });

  const approve = verb(
    'approve <id>',
    t('批准别人的申请：重新核对后发送', "Approve another operator's request: it is checked again, and sent"),
    '7K2M9XQA',
  ).option(
    '--repeat',
    io.say(t('同样的一笔刚付过，确实要再付', 'The same payment has just been made, and a second is meant')),
  );
  addWriteFlags(approve, context).action(async (typed: string, flags: WriteFlags) => {
    const session = openSession(context);
    await performWrite(context, session, flags, await planApproval(session, typed), { checksAll: true });
  });
  addListVerbs(verb, context, requestList);
};
