import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import type { PageRequest } from '../../../domain/paging.ts';
import { pastWeek, type Range } from '../../../domain/time.ts';
import type { Client } from '../../http/client.ts';

/** What the samples call with. */
export interface SampleValues {
  operator: Id;
  user: Id;
  lottery: Id;
  play: Id;
  payType: Id;
  group: Id;
  /** The order, rebate or other row that a write is about. */
  rowId: Id;
  range: Range;
  page: PageRequest;
  /** Optional filters: full to learn every parameter's name, empty to get rows back. */
  filter: {
    user?: Id;
    lottery?: Id;
    play?: Id;
    payType?: Id;
    period?: Id;
    state?: number;
    amount?: Money;
    text?: string;
  };
}

/** One use of a real client function. It makes exactly one call. */
export type Sample = (client: Client, given: SampleValues) => Promise<unknown>;

export const placeholders = (now: Date): SampleValues => ({
  operator: '1',
  user: '1',
  lottery: '1',
  play: '1',
  payType: '1',
  group: '1',
  rowId: '1',
  range: pastWeek(now),
  page: { index: 1, size: 20 },
  filter: { user: '1', lottery: '1', play: '1', payType: '1', period: '1', state: 1, amount: Money.of('1'), text: 'a' },
});
