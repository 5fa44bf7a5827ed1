import { balanceChangeList } from '../../operations/reports/balances.ts';
import { betList } from '../../operations/reports/bets.ts';
import { dataReportTitle } from '../../operations/reports/data-report.ts';
import { drawList } from '../../operations/reports/draws.ts';
import { balanceReportList, betReportList } from '../../operations/reports/legacy-reports.ts';
import { referralList } from '../../operations/reports/referrals.ts';
import { listRoute, type Route } from '../kit/route.tsx';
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
