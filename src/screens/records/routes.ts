import { balanceChangeList } from '../../operations/records/balances.ts';
import { betList } from '../../operations/records/bets.ts';
import { drawList } from '../../operations/records/draws.ts';
import { referralList } from '../../operations/records/referrals.ts';
import { listRoute, type Route } from '../route.tsx';
import { Draws } from './Draws.tsx';

export const recordsRoutes: readonly Route[] = [
  listRoute('Bet', betList),
  listRoute('AccountChang', balanceChangeList),
  { name: 'Lottery', title: drawList.title, View: Draws },
  listRoute('PromotionManagement', referralList),
];
