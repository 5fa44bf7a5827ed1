import { InputError } from '../domain/errors.ts';
import { chatRecords } from '../operations/chat/lists.ts';
import { rebateList } from '../operations/money/rebates/list.ts';
import { activityList } from '../operations/news/activities.ts';
import { announcementList } from '../operations/news/announcements.ts';
import { protectedList } from '../operations/players/protection/list.ts';
import { userAccountList } from '../operations/players/user-accounts.ts';
import { userList } from '../operations/players/users.ts';
import { balanceChangeList } from '../operations/reports/balances.ts';
import { betList } from '../operations/reports/bets.ts';
import { closeTitle } from '../operations/reports/close/close.ts';
import { dataReportTitle } from '../operations/reports/data-report.ts';
import { drawList } from '../operations/reports/draws.ts';
import { balanceReportList, betReportList } from '../operations/reports/legacy-reports.ts';
import { referralList } from '../operations/reports/referrals.ts';
import { shiftTitle } from '../operations/reports/shift-sections.ts';
import { robotSettingsEditor } from '../operations/settings/robot-settings.ts';
import { robotList } from '../operations/settings/robots.ts';
import { generalEditor, interfaceEditor } from '../operations/settings/system.ts';
import { auditList } from '../operations/team/journal.ts';
import { ruleList } from '../operations/team/policy/rules.ts';
import { groupList } from '../operations/telegram/groups.ts';
import { memberList } from '../operations/telegram/members.ts';
import { en, t, zh } from '../text/phrase.ts';
import { chatTitle } from './chat/AccountTabs.tsx';
import { Chat } from './chat/Chat.tsx';
import { Home } from './home/Home.tsx';
import { inboxRoute } from './home/Inbox.tsx';
import { editorRoute } from './kit/edit/EditorView.tsx';
import { listRoute, type Route } from './kit/route.tsx';
import { orderRoute } from './money/Orders.tsx';
import { listsRoute, transfersRoute } from './money/Transfers.tsx';
import { careRoute } from './players/Care.tsx';
import { playerRoute } from './players/Player.tsx';
import { Close } from './reports/Close.tsx';
import { DataReport } from './reports/DataReport.tsx';
import { Draws } from './reports/Draws.tsx';
import { BalanceReport, BetReport } from './reports/LegacyReports.tsx';
import { Shift } from './reports/Shift.tsx';
import { payAccountsRoute } from './settings/PayAccounts.tsx';
import { oddsRoute, playsRoute } from './settings/Plays.tsx';
import { supportRoute } from './settings/Support.tsx';
import { adminsRoute } from './team/Admins.tsx';
import { requestsRoute } from './team/Requests.tsx';
import { LinkView, linkTitle } from './telegram/LinkView.tsx';

export const routes: readonly Route[] = [
  { name: 'Home', title: t('首页', 'Home'), View: Home },
  inboxRoute,
  orderRoute('UpDownScore/1', 'up'),
  orderRoute('UpDownScore/2', 'down'),
  transfersRoute,
  listsRoute,
  listRoute('BackWater', rebateList),
  requestsRoute,
  listRoute('Audit', auditList),
  listRoute('Policy', ruleList),
  { name: 'Chat', title: chatTitle, View: Chat },
  listRoute('ChatRecord', chatRecords),
  { name: 'TelegramLogin', title: linkTitle, View: LinkView },
  listRoute('Bet', betList),
  listRoute('AccountChang', balanceChangeList),
  { name: 'Lottery', title: drawList.title, View: Draws },
  { name: 'DataReport', title: dataReportTitle, View: DataReport },
  listRoute('PromotionManagement', referralList),
  { name: 'Report', title: betReportList.title, View: BetReport },
  { name: 'BalanceReport', title: balanceReportList.title, View: BalanceReport },
  playsRoute,
  oddsRoute,
  payAccountsRoute,
  editorRoute('GeneralSetting', generalEditor),
  editorRoute('SystemSetting', interfaceEditor),
  supportRoute,
  listRoute('Robot', robotList),
  { ...editorRoute('RobotSetting', robotSettingsEditor), title: t('机器人配置', 'Robot settings') },
  listRoute('UserManage', userList),
  playerRoute,
  careRoute,
  listRoute('Protected', protectedList),
  { name: 'Shift', title: shiftTitle, View: Shift },
  { name: 'Close', title: closeTitle, View: Close },
  listRoute('UserAccount', userAccountList),
  listRoute('ActivitySetting', activityList),
  listRoute('Announcement', announcementList),
  adminsRoute,
  listRoute('Telegram', memberList),
  listRoute('User', groupList),
];

/** By name or by label. A leading `/Main/`, as in the web client's URLs, is passed over. */
export function routeNamed(typed: string): Route {
  const text = typed.replace(/^[/#]*(Main\/)?/i, '').toLowerCase();
  const route =
    routes.find(({ name }) => name.toLowerCase() === text) ??
    routes.find(({ title }) => [zh(title), en(title).toLowerCase()].includes(text));
  if (route) return route;
  const names = routes.map(({ name }) => name).join(', ');
  throw new InputError(t(`没有页面 ${typed}。可用：${names}`, `No route ${typed}. There are: ${names}`));
}
