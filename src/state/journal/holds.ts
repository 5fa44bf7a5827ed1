import { SharedList, type Signed } from './shared-list.ts';

export interface Hold extends Signed {
  kind: 'up' | 'down';
  id: string;
  note: string;
  /** It stands in for a place in this transfer run, for builds that know only holds. */
  run?: string;
}

export const holdList = new SharedList<Hold>('holds');
