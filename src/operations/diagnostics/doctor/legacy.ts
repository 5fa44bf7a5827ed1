// What the older calls may do differently from the newer ones.
import type { Client } from '../../../api/http/client.ts';
import { where } from '../../../api/http/legacy.ts';
import { listOrders } from '../../../api/money/orders.ts';
import { listReportedBets } from '../../../api/reports/legacy-reports.ts';
import { ExpectedError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { everyRow, firstPage } from '../../../domain/paging.ts';
import { pastWeek } from '../../../domain/time.ts';
import type { Session } from '../../../engine/session.ts';
import { t } from '../../../text/phrase.ts';
import { legacyRequests, requestsCall as listed } from '../../money/orders/legacy-requests.ts';
import { orderQueue } from '../../money/orders/queue.ts';
import { allPending } from '../../money/queue.ts';
import { type Diagnosis, differs, holds, orFailure, unchecked } from './finding.ts';

export async function legacyFilters(client: Client): Promise<Diagnosis> {
  const range = pastWeek(client.clock.now());
  const page = await orFailure(listReportedBets(client, { keyword: '', range }, firstPage));
  if (page instanceof ExpectedError) return unchecked('wheres', page.text);
  if (page.caveat) return differs('wheres', page.caveat);
  return page.total > 0 ? holds('wheres') : unchecked('wheres', t('没有可供对照的记录', 'no row to test with'));
}

const mostNamed = 10;

async function compareRequests(session: Session, client: Client, operator: Id): Promise<Diagnosis> {
  const requests = await everyRow(legacyRequests(client, operator, where.equal('State', 0)));
  const known = new Set<Id | null>();
  for (const kind of ['up', 'down'] as const) {
    const pending = await allPending({
      ...orderQueue(session, kind),
      reader: (state, range) => (page) => listOrders(client, kind, { state, range }, page),
      onUnreadable: (rows) => rows.map(({ id }) => known.add(id)),
    });
    for (const { id } of pending) known.add(id);
  }
  const pending = requests.rows.filter(({ State }) => State === 0);
  const apart = pending.filter(({ ID }) => !known.has(ID)).map(({ ID }) => ID);
  if (apart.length > 0) {
    const ids = apart.slice(0, mostNamed).join(', ');
    return differs(
      listed,
      t(
        `${apart.length} 条待处理申请不在上下分订单里，lotdesk 看不到，请在网页端处理：${ids}`,
        `${apart.length} pending requests are not among the pay orders, so lotdesk does not show them; settle them in the web client: ${ids}`,
      ),
    );
  }
  if (requests.unreadable.length > 0 || requests.missing > 0)
    return unchecked(listed, t('有记录没读到，或没有 ID 和 State', 'some rows did not come, or have no ID and State'));
  if (pending.length === 0) return unchecked(listed, t('没有待处理的申请可供对照', 'no pending request to compare'));
  return holds(listed, t('待处理申请都在上下分订单里', 'every pending request is among the pay orders'));
}

/** The queues are read from the pay orders alone. */
export async function requestsApart(session: Session, client: Client, operator: Id): Promise<Diagnosis> {
  const finding = await orFailure(compareRequests(session, client, operator));
  return finding instanceof ExpectedError ? unchecked(listed, finding.text) : finding;
}
