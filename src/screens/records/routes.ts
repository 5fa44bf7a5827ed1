import { balanceChangeList } from '../../operations/records/balances.ts';
import { betList } from '../../operations/records/bets.ts';
import { dataReportTitle } from '../../operations/records/data-report.ts';
import { drawList } from '../../operations/records/draws.ts';
import { balanceReportList, betReportList } from '../../operations/records/legacy-reports.ts';
import { referralList } from '../../operations/records/referrals.ts';
import { listRoute, type Route } from '../route.tsx';
import { DataReport } from './DataReport.tsx';
import { Draws } from './Draws.tsx';
import { BalanceReport, BetReport } from './LegacyReports.tsx';

export const recordsRoutes: readonly Route[] = [
  listRoute('Bet', betList),
  listRoute('AccountChang', balanceChangeList),
  { name: 'Lottery', title: drawList.title, View: Draws },
  { name: 'DataReport', title: dataReportTitle, View: DataReport },
  listRoute('PromotionManagement', referralList),
  { name: 'Report', title: betReportList.title, View: BetReport },
  { name: 'BalanceReport', title: balanceReportList.title, View: BalanceReport },
];
