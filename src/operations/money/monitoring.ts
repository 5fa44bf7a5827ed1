import { parseDuration } from '../../domain/duration.ts';
import { type Field, field, optional } from '../../engine/declare/fields.ts';
import type { Fields } from '../../engine/declare/form.ts';
import type { Session } from '../../engine/session.ts';
import type { PendingCounts } from '../../state/pending.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';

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

const most = (zh: string, en: string) =>
  optional(field.whole(t(`${zh}超过它则退出码为 8`, `Exit 8 if there are more ${en}`)));

const figures = {
  maxCount: ({ up, down }: Snapshot) => (up ?? 0) + (down ?? 0),
  maxUp: ({ up }: Snapshot) => up,
  maxDown: ({ down }: Snapshot) => down,
  maxRebates: ({ rebates }: Snapshot) => rebates,
  maxUnknown: ({ unknown }: Snapshot) => unknown,
  maxRequests: ({ requests }: Snapshot) => requests,
  maxAge: ({ oldestSeconds }: Snapshot) => oldestSeconds,
};

type Thresholds = Record<keyof typeof figures, number | undefined>;

export const thresholdFields: Fields<Thresholds> = {
  maxCount: most('待处理订单总数', 'pending orders'),
  maxUp: most('待处理上分', 'pending top-ups'),
  maxDown: most('待处理下分', 'pending withdrawals'),
  maxRebates: most('待处理回红', 'pending rebates'),
  maxUnknown: most('结果不明的写入', 'writes of unknown outcome'),
  maxRequests: most('待批申请', 'requests for a second operator'),
  maxAge: optional(duration),
};

export const crossedThresholds = (snapshot: Snapshot, thresholds: Thresholds): Phrase[] =>
  (Object.keys(figures) as (keyof Thresholds)[]).flatMap((name) => {
    const [figure, limit] = [figures[name](snapshot) ?? 0, thresholds[name]];
    const flag = `--max-${name.slice(3).toLowerCase()}`;
    return limit !== undefined && figure > limit
      ? [joined([t('超过阈值：', 'Over the threshold:'), `${figure} > ${flag} ${limit}`])]
      : [];
  });

/** The Prometheus text format. A figure that could not be read is left out. */
export function prometheusText({ up, down, rebates, oldestSeconds, unknown, connected, requests }: Snapshot): string {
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
  return gauges
    .flatMap(([name, help, samples]) => [
      `# HELP lotdesk_${name} ${help}\n# TYPE lotdesk_${name} gauge\n`,
      ...Object.entries(samples).map(([labels, value]) =>
        value === null ? '' : `lotdesk_${name}${labels} ${value}\n`,
      ),
    ])
    .join('');
}
