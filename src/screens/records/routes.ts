import { balanceChangeList } from '../../operations/records/balances.ts';
import { betList } from '../../operations/records/bets.ts';
import { referralList } from '../../operations/records/referrals.ts';
import { listRoute, type Route } from '../route.tsx';

export const recordsRoutes: readonly Route[] = [
  listRoute('Bet', betList),
  listRoute('AccountChang', balanceChangeList),
  listRoute('PromotionManagement', referralList),
];
