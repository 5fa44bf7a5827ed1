// What an owner wants to have seen, whether or not the figures agree.
import type { Order } from '../../../api/money/orders.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { shortTime } from '../../../domain/time.ts';
import { choiceCell, columnsOf } from '../../../engine/declare/columns.ts';
import { type Part, part } from '../../../engine/declare/document.ts';
import { fixedOptionsOnly, option } from '../../../engine/declare/options.ts';
import { describeWho, type Entry } from '../../../engine/record/entries.ts';
import { outcomeLabels } from '../../../engine/write/plan.ts';
import { isOpen } from '../../../state/record/entry.ts';
import { en, joined, type Phrase, t } from '../../../text/phrase.ts';
import { firstOrderFlag } from '../../money/orders/checks.ts';
import { actionName } from '../../team/action-names.ts';
import { detailOf } from '../../team/journal-rows.ts';
import { editorActionOf } from '../../team/undo.ts';

/** What is to be said of the entry beside its own detail, if it is of this kind. */
type Test = (entry: Entry, order: Order | undefined) => Phrase | boolean | undefined;

const edits =
  (pattern: RegExp): Test =>
  (entry) =>
    pattern.test(editorActionOf(entry));

export const isApproval = ({ action, transferRun }: Entry): boolean =>
  action === 'orders.run' || (action === 'orders.approve' && !transferRun);

/** Where the checks were not made, the order itself still tells that it is a first one. */
function flagsOn(entry: Entry, order: Order | undefined): Phrase | undefined {
  const flags = entry.flags ?? (isApproval(entry) && order ? [firstOrderFlag(order)] : []);
  return (entry.movesPoints || entry.action === 'orders.approve') && flags.some(Boolean)
    ? joined(flags, '; ')
    : undefined;
}

const isApproved = ({ answers, movesPoints }: Entry) => Boolean(answers && movesPoints);

/** An entry is listed under each kind that fits it. */
const kinds: Record<string, [label: Phrase, test: Test]> = {
  payAccount: [t('收款账号', 'receiving account'), edits(/^pay-accounts\./)],
  payoutAccount: [t('下分账户', 'payout account'), edits(/^user-accounts\./)],
  oddsOrLimits: [t('赔率或限额', 'odds or limits'), edits(/^(odds|plays|system|groups)\.set$/)],
  otherSetting: [t('其他改动', 'other change'), edits(/^(settings\.apply|api|admins\..*|audit\.(repair|restore))$/)],
  balanceOverwritten: [t('改写余额', 'balance overwritten'), edits(/^members\.balance$/)],
  byHand: [t('人工核实', "a person's word"), edits(/^(audit\.resolve|orders\.run-(paid|release))$/)],
  limitPassed: [t('人工放行', 'guard passed'), ({ overrode }) => overrode],
  profileLimits: [t('本人限额或目录', "a profile's limits or folder"), edits(/^(profile|policy)\./)],
  secondApproval: [t('第二人批准', 'second approval'), isApproved],
  sameAccount: [
    t('申请和批准出自同一系统用户', 'asked and approved from one OS account'),
    (entry) => isApproved(entry) && entry.answers?.askedBy.osUser === entry.answers?.answeredBy.osUser,
  ],
  protection: [t('玩家保护', 'player protection'), edits(/^users\.(exclude|restore|limit)$/)],
  flagged: [t('带疑点通过', 'approved although flagged'), flagsOn],
};

const options = [
  ...Object.entries(kinds).map(([kind, [label]]) => option(kind, kind, label)),
  option('doubt', 'doubt', outcomeLabels.unknown),
  option('aroundPolicy', 'aroundPolicy', t('绕过管理规则', 'went round the policy')),
  option('toReturn', 'toReturn', t('应退还', 'to be returned')),
];

export interface Exception {
  kind: string;
  time: Date;
  operator: string;
  osUser: string;
  /** Null where only the server tells of it. */
  entry: string | null;
  action: string;
  target: string | null;
  userId: Id | null;
  amount: Money | null;
  detail: string;
  wording: Phrase;
}

function exception(kind: string, entry: Entry, more?: Phrase): Exception {
  const { id, time, operator, osUser, action, target = null, userId = null, amount, reason } = entry;
  const wording = joined(
    [actionName(action), detailOf(entry), reason, more, kind !== 'doubt' && isOpen(entry) && outcomeLabels.unknown],
    '; ',
  );
  const sum = amount ? Money.of(amount) : null;
  return {
    kind,
    time: new Date(time),
    operator,
    osUser,
    entry: id,
    action,
    target,
    userId,
    amount: sum,
    detail: en(wording),
    wording,
  };
}

/** `entries` are the range's that were done, or may have been. A doubt is listed whatever its day. */
export function exceptionsIn(
  entries: readonly Entry[],
  doubts: readonly Entry[],
  orders: readonly Order[],
): Exception[] {
  const byId = new Map(orders.map((order) => [order.id, order]));
  const found = Object.entries(kinds).flatMap(([kind, [, test]]) =>
    entries.flatMap((entry) => {
      const said = test(entry, byId.get(entry.target ?? ''));
      return said ? [exception(kind, entry, said === true ? undefined : said)] : [];
    }),
  );
  return [...found, ...doubts.map((entry) => exception('doubt', entry))];
}

const column = columnsOf<Exception>();

export const exceptionsPart = (rows: readonly Exception[]): Part =>
  part({
    name: 'exceptions',
    title: t('例外', 'Exceptions'),
    rows,
    columns: [
      column.choice('kind', t('类型', 'Kind'), options),
      column.time('time', t('时间', 'Time')),
      column.text('operator', t('操作员', 'Operator')),
      column.text('osUser', t('系统用户', 'OS user')),
      column.id('entry', t('编号', 'Entry')),
      column.id('action', t('操作', 'Action')),
      column.id('target', t('对象', 'Target')),
      column.id('userId', t('玩家ID', 'Player')),
      column.money('amount', t('金额', 'Amount')),
      column.text('detail', t('内容', 'Detail'), { cell: ({ wording }) => ({ text: wording }) }),
    ],
    sentence: (row) =>
      joined(
        [
          joined(['[', choiceCell(row.kind, options, fixedOptionsOnly).text, ']'], ''),
          shortTime(row.time),
          row.osUser ? describeWho(row) : row.operator,
          row.userId && t(`玩家 ${row.userId}`, `player ${row.userId}`),
          row.amount?.format(),
          row.wording,
        ],
        '  ',
      ),
  });
