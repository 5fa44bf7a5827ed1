import { Money } from '../../../domain/money.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { field, optional, playerFilter } from '../../../engine/declare/fields.ts';
import { computed, defineList } from '../../../engine/declare/list.ts';
import type { Session } from '../../../engine/session.ts';
import { t } from '../../../text/phrase.ts';
import { openRuns, openTransfers, readTransfers, runNamed, type Transfer, transferColumns } from './record.ts';
import { type Chosen, planPaid, planRelease, planSettling } from './settling.ts';

/** These as they stand now: the screen may be a while old. */
export async function chooseAfresh(
  session: Session,
  rows: readonly { id: string; run: string | null }[],
): Promise<Chosen> {
  const wanted = new Set(rows.map(({ id, run }) => `${id} ${run}`));
  const runs = [...new Set(rows.flatMap(({ run }) => run ?? []))].map((name) => runNamed(session, name));
  const transfers = (await readTransfers(session, runs)).filter(({ id, run }) => wanted.has(`${id} ${run}`));
  return { transfers, isNamed: true };
}

const closed = ({ state }: Transfer) =>
  state === 'settled' || state === 'released' ? t('这一笔已了结', 'This one is closed') : undefined;

export const transferNote = { note: field.text(t('说明', 'Note'), { maxLength: 200 }) };

const settleTransfers = defineAction<Transfer>({
  label: t('结清', 'Settle'),
  key: 'a',
  on: 'marked',
  unavailable: closed,
  plan: async (session, rows) => planSettling(session, await chooseAfresh(session, rows)),
});

const releaseTransfers = defineAction<Transfer, { note: string }>({
  label: t('没转成，退回', 'Not paid: release'),
  key: 'U',
  on: 'marked',
  unavailable: closed,
  form: { title: t('退回没转成的下分', 'Release the transfers that failed'), fields: transferNote },
  plan: async (session, rows, { note }) => planRelease(session, await chooseAfresh(session, rows), note),
});

const recordPaid = defineAction<Transfer, { note: string }>({
  label: t('核实已转出', 'Was paid'),
  key: 's',
  on: 'row',
  unavailable: ({ state }) =>
    state === 'possiblyPaid' ? undefined : t('只有“可能已付”的需要核实', 'Only one that is possibly paid needs this'),
  form: { title: t('核实为已按名单转出', 'Record as paid, as it was listed'), fields: transferNote },
  plan: async (session, rows, { note }) => planPaid(session, await chooseAfresh(session, rows), note),
});

interface Filter {
  run: string | undefined;
  user: string | undefined;
}

export const transferList = defineList<Transfer, Filter>({
  title: t('转账批次', 'Transfer runs'),
  filters: {
    run: optional(
      field.text(t('批次', 'Run'), { hint: t('不填则列出所有未了结的', 'without it, all that is still open') }),
    ),
    user: playerFilter(),
  },
  columns: transferColumns,
  fetch: computed(async (session, { run, user }: Filter) => {
    const transfers = await (run ? readTransfers(session, [runNamed(session, run)]) : openTransfers(session));
    return transfers.filter(({ userId }) => !user || userId === user);
  }),
  copies: ['payNo', 'payName', 'amount'],
  id: ({ run, id }) => `${id} ${run}`,
  player: ({ userId }) => userId,
  unmarkable: closed,
  actions: [settleTransfers, releaseTransfers, recordPaid],
  live: true,
});

/** From our own record alone. */
export function describeOpenRuns(session: Session) {
  const runs = openRuns(session);
  const members = runs.flatMap((run) => run.members);
  const [names, total] = [
    runs.map(({ name }) => name).join(', '),
    Money.sum(members.map(({ amount }) => Money.of(amount))).format(),
  ];
  return runs.length > 0
    ? t(
        `转账批次未结 ${members.length} 笔 ${total}：${names}`,
        `Open transfer runs, ${members.length} for ${total}: ${names}`,
      )
    : undefined;
}
