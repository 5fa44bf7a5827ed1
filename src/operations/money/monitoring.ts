import { describeDuration, parseDuration } from '../../domain/duration.ts';
import { type Field, field, optional } from '../../engine/declare/fields.ts';
import type { Fields } from '../../engine/declare/form.ts';
import type { Session } from '../../engine/session.ts';
import type { PendingCounts } from '../../state/pending.ts';
import { jobs } from '../../state/record/tables.ts';
import { joined, type Phrase, type Text, t } from '../../text/phrase.ts';
import { lastDone } from '../team/record/job-times.ts';

export function snapshotOf(session: Session, { up, down, rebates, oldestAt, unknown, requests }: PendingCounts) {
  const time = session.now();
  const oldestSeconds = oldestAt && Math.max(0, Math.floor((+time - +oldestAt) / 1000));
  const counts = { time, up, down, rebates, oldestSeconds, unknown, connected: session.manageHub.connected, requests };
  // The counts are then the least that there may be.
  return session.shortQueues.get().size > 0 ? { ...counts, partial: true } : counts;
}

export type Snapshot = ReturnType<typeof snapshotOf>;

const duration: Field<number> = {
  label: t('最久的订单等待超过它则退出码为 8', 'Exit 8 if the oldest order has waited longer'),
  kind: 'text',
  hint: '300, 5m, 2h',
  parse: (text) => parseDuration(text, 's'),
};

const counted = {
  maxCount: [t('待处理订单', 'pending orders'), ({ up, down }) => (up ?? 0) + (down ?? 0)],
  maxUp: [t('待处理上分', 'pending top-ups'), ({ up }) => up],
  maxDown: [t('待处理下分', 'pending withdrawals'), ({ down }) => down],
  maxRebates: [t('待处理回红', 'pending rebates'), ({ rebates }) => rebates],
  maxUnknown: [t('结果不明的写入', 'writes of unknown outcome'), ({ unknown }) => unknown],
  maxRequests: [t('待批申请', 'requests for a second operator'), ({ requests }) => requests],
} satisfies Record<string, [Text, (snapshot: Snapshot) => number | null | undefined]>;

type Counted = keyof typeof counted;
type Thresholds = Record<Counted | 'maxAge', number | undefined>;

const names = Object.keys(counted) as Counted[];

const most = ({ zh, en }: Text) =>
  optional(field.whole(t(`${zh}超过它则退出码为 8`, `Exit 8 if there are more ${en}`)));

export const thresholdFields = {
  ...Object.fromEntries(names.map((name) => [name, most(counted[name][0])])),
  maxAge: optional(duration),
} as Fields<Thresholds>;

const kindNames = { up: t('上分订单', 'Top-up'), down: t('下分订单', 'Withdrawal') };

export function crossedThresholds(snapshot: Snapshot, { oldest }: PendingCounts, thresholds: Thresholds): Phrase[] {
  const over = (what: Phrase, flag: string, limit: Phrase) =>
    joined([what, t(`，超过 --max-${flag} `, `, over --max-${flag} `), limit], '');
  const counts = names.flatMap((name) => {
    const [[{ zh, en }, figureOf], limit] = [counted[name], thresholds[name]];
    const figure = figureOf(snapshot) ?? 0;
    return limit !== undefined && figure > limit
      ? [over(t(`${zh} ${figure} 笔`, `${figure} ${en}`), name.slice(3).toLowerCase(), String(limit))]
      : [];
  });
  const [waited, { maxAge }] = [snapshot.oldestSeconds ?? 0, thresholds];
  if (!oldest || maxAge === undefined || waited <= maxAge) return counts;
  return [
    ...counts,
    over(
      joined([kindNames[oldest.kind], oldest.id, t('已等待', 'has waited'), describeDuration(waited)]),
      'age',
      describeDuration(maxAge),
    ),
  ];
}

/** The Prometheus text format. A figure that could not be read is left out. */
export function prometheusText(session: Session, snapshot: Snapshot): string {
  const { up, down, rebates, oldestSeconds, unknown, connected, requests } = snapshot;
  const hasOrders = up !== null && down !== null;
  const gauges: [string, string, Record<string, number | null>][] = [
    [
      'pending',
      'Orders and rebates that are waiting.',
      { '{kind="up"}': up, '{kind="down"}': down, '{kind="rebates"}': rebates },
    ],
    [
      'oldest_order_seconds',
      'How long the oldest pending order has waited.',
      { '': hasOrders ? (oldestSeconds ?? 0) : null },
    ],
    ['unknown_writes', 'Writes whose outcome is unknown.', { '': unknown }],
    ['hub_connected', 'Whether the management hub is connected.', { '': Number(connected) }],
    ['up', 'Whether every count could be read.', { '': Number(hasOrders && rebates !== null) }],
  ];
  if (requests !== undefined) gauges.push(['requests', 'Requests that wait for a second operator.', { '': requests }]);
  for (const job of jobs) {
    const time = lastDone(session, job);
    const seconds = time === undefined ? null : Math.floor(Number(time ?? 0) / 1000);
    gauges.push([`last_${job}_timestamp_seconds`, `When the last ${job} ended; 0 if there was none.`, { '': seconds }]);
  }
  return gauges
    .flatMap(([name, help, samples]) => [
      `# HELP lotdesk_${name} ${help}\n# TYPE lotdesk_${name} gauge\n`,
      ...Object.entries(samples).map(([labels, value]) =>
        value === null ? '' : `lotdesk_${name}${labels} ${value}\n`,
      ),
    ])
    .join('');
}
