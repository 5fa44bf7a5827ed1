import type { Id } from '../../../domain/ids.ts';
import { pageOf } from '../../../domain/paging.ts';
import { formatWait, pastWeek, type Range } from '../../../domain/time.ts';
import { columnsOf } from '../../../engine/declare/columns.ts';
import { field, optional, playerFilter } from '../../../engine/declare/fields.ts';
import { defineList } from '../../../engine/declare/list.ts';
import { option } from '../../../engine/declare/options.ts';
import type { Session } from '../../../engine/session.ts';
import { outcomeLabels } from '../../../engine/write/plan.ts';
import { entryAmount } from '../../../state/record/entry.ts';
import { type ApprovalRequest, lapsesAfterMs, type RequestState } from '../../../state/record/requests.ts';
import { en, joined, t } from '../../../text/phrase.ts';
import { kindLabels } from '../../money/orders/review-text.ts';
import { isWithin } from '../../money/queue.ts';
import { actionName } from '../action-names.ts';
import { detailOf } from '../journal-rows.ts';
import { approveRequest, rejectRequest } from './answers.ts';
import { findRequest, liveRequests, requestsMadeIn } from './find.ts';

export const requestDetail = (request: ApprovalRequest) =>
  joined([detailOf({ ...request, receipt: request.asks.receipt }), request.reason], '; ');

export function requestRow(request: ApprovalRequest) {
  const { id, state, operator, osUser, asks, answer, payee } = request;
  return {
    ...{ id, state, operator, osUser, request },
    time: new Date(request.time),
    lapses: new Date(Date.parse(request.time) + lapsesAfterMs),
    action: asks.action,
    target: request.target ?? null,
    userId: request.userId ?? null,
    amount: entryAmount(request),
    payType: payee?.payType ?? null,
    payName: payee?.payName ?? null,
    payNo: payee?.payNo ?? null,
    detail: en(requestDetail(request)),
    key: request.key ?? null,
    answeredBy: answer?.answers?.answeredBy.operator ?? null,
    reason: (state === 'rejected' && answer?.reason) || null,
  };
}

export type RequestRow = ReturnType<typeof requestRow>;

const states = [
  option('waiting', 'waiting', t('待批', 'waiting')),
  option('paid', 'paid', t('已批并执行', 'approved and sent'), 'good'),
  option('unknown', 'unknown', outcomeLabels.unknown, 'bad'),
  option('rejected', 'rejected', t('已驳回', 'rejected'), 'info'),
  option('lapsed', 'lapsed', t('已过期', 'lapsed'), 'muted'),
  option('void', 'void', t('已作废', 'void'), 'muted'),
];

const open = option('open', 'open', t('未了结', 'open'));

interface Filter {
  state: RequestState | 'open' | 'all';
  user: Id | undefined;
  range: Range | undefined;
}

function requestsUnder(session: Session, { state, user, range }: Filter): RequestRow[] {
  const wanted = state === 'open' ? 'waiting' : state;
  return (wanted === 'waiting' ? liveRequests(session) : requestsMadeIn(session, range ?? pastWeek(session.now())))
    .filter((each) => (wanted === 'all' || wanted === each.state) && (!user || each.userId === user))
    .map(requestRow)
    .filter(({ time }) => isWithin(time, range));
}

function whatIsAsked({ asks: { action, probe }, target, transferList }: ApprovalRequest) {
  if (probe?.kind !== 'order') return joined([actionName(action), target]);
  return joined([kindLabels[probe.direction], target, transferList && t('转账', 'by transfer')]);
}

export const describeRequest = (request: ApprovalRequest) =>
  joined([request.operator, t('申请', 'asks:'), whatIsAsked(request)]);

const column = columnsOf<RequestRow>();
const inData = { only: 'detail' } as const;

export const requestList = defineList<RequestRow, Filter>({
  title: t('待批申请', 'Requests'),
  filters: {
    state: field.choice<Filter['state']>(t('状态', 'State'), [open, ...states, option('all', 'all', t('全部', 'all'))]),
    user: playerFilter(),
    range: optional(field.range()),
  },
  columns: [
    column.id('id', t('申请号', 'Request'), { rank: 8 }),
    column.choice('state', t('状态', 'State'), states, { rank: 7 }),
    column.id('action', t('事项', 'What'), { rank: 9, cell: ({ request }) => ({ text: whatIsAsked(request) }) }),
    column.id('target', t('对象', 'Target'), inData),
    column.id('userId', t('玩家ID', 'Player'), { rank: 9 }),
    column.money('amount', t('金额', 'Amount'), { rank: 9 }),
    column.text('operator', t('申请人', 'Asked by'), { rank: 8 }),
    column.text('osUser', t('系统用户', 'OS user'), inData),
    column.derived('waited', t('已等', 'Age'), ({ time }, { now }) => ({ text: formatWait(+now - +time) }), {
      rank: 4,
    }),
    column.time('time', t('申请时间', 'Asked at'), inData),
    column.time('lapses', t('过期时间', 'Lapses at'), inData),
    column.id('payType', t('方式编号', 'Method id'), inData),
    column.text('payName', t('姓名', 'Name'), inData),
    column.id('payNo', t('账号', 'Account'), inData),
    column.text('detail', t('内容', 'Detail'), { rank: 3, cell: ({ request }) => ({ text: requestDetail(request) }) }),
    column.text('key', 'Key', inData),
    column.text('answeredBy', t('批准或驳回人', 'Answered by'), inData),
    column.text('reason', t('驳回原因', 'Why rejected'), inData),
  ],
  fetch: async (session, filter, page) => pageOf(requestsUnder(session, filter), page),
  id: ({ id }) => id,
  find: async (session, typed) => requestRow(findRequest(session, typed)),
  player: ({ userId }) => userId ?? undefined,
  actions: [approveRequest, rejectRequest],
  live: true,
  queue: 'requests',
  local: true,
});
