import { listRebates, type RebateQuery, type Rebate as ServerRebate } from '../../../api/money/rebates.ts';
import type { Money } from '../../../domain/money.ts';
import { type Page, type PageRequest, pageOf, readById, shortfallOf } from '../../../domain/paging.ts';
import { pastWeek } from '../../../domain/time.ts';
import type { Session } from '../../../engine/session.ts';
import { allPending, isWithin, type OnUnreadable, pendingPage, type Queue } from '../queue.ts';

/** `revisedAmount` is what the operator chose in place of the expected rebate. */
export type Rebate = ServerRebate & { revisedAmount?: Money | undefined };

export interface RebateFilter extends Omit<RebateQuery, 'state'> {
  state?: 'pending' | 'settled' | 'confirmed' | 'cancelled' | 'all';
}

export const rebateQueue = (session: Session, { play, user }: RebateFilter = {}): Queue<Rebate> => ({
  session,
  name: 'rebates',
  player: user,
  ofPlayer: (other) => rebateQueue(session, { play, user: other }),
  reader: (state, range) => (page) => listRebates(session.api, { play, user, state, range }, page),
});

export async function allPendingRebates(
  session: Session,
  filter: RebateFilter,
  onUnreadable?: OnUnreadable,
): Promise<Rebate[]> {
  const rebates = await allPending({ ...rebateQueue(session, filter), onUnreadable }, filter.range);
  return rebates.filter(
    ({ userId, rebateDate }) => (!filter.user || userId === filter.user) && isWithin(rebateDate, filter.range),
  );
}

export async function rebatePage(session: Session, filter: RebateFilter, page: PageRequest): Promise<Page<Rebate>> {
  const queue = rebateQueue(session, filter);
  if (filter.state === 'pending') return pendingPage(queue, page, filter.range);
  const read = queue.reader(undefined, filter.range ?? pastWeek(session.now()));
  if (filter.state === 'all') return read(page);
  // Any state but 0 is settled, and the server's filter takes only one.
  const reading = await readById(read);
  const isWanted = ({ actualRebate }: Rebate) =>
    filter.state === 'settled' || (filter.state === 'confirmed') === Boolean(actualRebate?.sign);
  const slots = [...reading.unreadable, ...reading.rows.filter(isWanted)].filter(({ state }) => state !== 0);
  return { ...pageOf<Rebate>(slots, page), caveat: shortfallOf(reading) };
}
