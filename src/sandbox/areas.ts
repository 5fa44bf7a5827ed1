import { chat } from './chat/chat.ts';
import { core, serverInfo, uploads } from './core.ts';
import { home } from './home/cards.ts';
import { orders } from './money/orders.ts';
import { rebates } from './money/rebates.ts';
import { statement } from './money/statement.ts';
import { news } from './news/news.ts';
import { statistics } from './players/statistics.ts';
import { players } from './players/users.ts';
import { dataReports } from './reports/data-report.ts';
import { legacyReports } from './reports/legacy-reports.ts';
import { bets, draws } from './reports/records.ts';
import type { Area } from './server/area.ts';
import { groupOdds } from './settings/group-odds.ts';
import { payAccounts } from './settings/pay-accounts.ts';
import { plays } from './settings/plays.ts';
import { robots } from './settings/robots.ts';
import { customerService } from './settings/support.ts';
import { system } from './settings/system.ts';
import { admins } from './team/admins.ts';
import { groups } from './telegram/groups.ts';
import { link } from './telegram/link.ts';
import { members } from './telegram/members.ts';

/** In the order in which they are set up. */
export const areas: readonly Area[] = [
  core,
  home,
  orders,
  rebates,
  statement,
  players,
  statistics,
  uploads,
  serverInfo,
  customerService,
  chat,
  link,
  bets,
  draws,
  legacyReports,
  dataReports,
  plays,
  groupOdds,
  payAccounts,
  system,
  robots,
  news,
  admins,
  groups,
  members,
];
