import { SharedList, type Signed } from './shared-list.ts';

export interface Hold extends Signed {
  kind: 'up' | 'down';
  id: string;
  note: string;
}

export const holdList = new SharedList<Hold>('holds');
