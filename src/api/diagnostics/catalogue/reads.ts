import { dayOf, startOfDay } from '../../../domain/time.ts';
import { listChatPlayers, listChatRecords, listPrivateChat } from '../../chat/chat.ts';
import { cards, homeOrders } from '../../home/cards.ts';
import { listOrders, payTypeNames } from '../../money/orders.ts';
import { listRebates } from '../../money/rebates.ts';
import { listActivities, listAnnouncements } from '../../news/news.ts';
import { readBetReport, readUserReport } from '../../players/statistics.ts';
import { listBalanceChanges, listUserAccounts, listUsers, payAccountsOf } from '../../players/users.ts';
import { listBets } from '../../reports/bets.ts';
import { listPlayerResults, listRetainedBalances, readDataReport, readPayReport } from '../../reports/data-report.ts';
import { latestResults, listResults } from '../../reports/draws.ts';
import { listBetsOf, listReportedBets, listReportedChanges } from '../../reports/legacy-reports.ts';
import { gameNames, listLegacyLotteries, lotteryNames, playNames } from '../../settings/names.ts';
import { listPayAccounts, listPayTypes } from '../../settings/pay-accounts.ts';
import { listGroupOdds, listPlayOdds, listPlays, readPlay } from '../../settings/plays.ts';
import { listRobotSettings, listRobots } from '../../settings/robots.ts';
import { listQuestions, listServiceAccounts } from '../../settings/support.ts';
import { listSystemItems } from '../../settings/system.ts';
import { listAdmins, readTwoFactor } from '../../team/admins.ts';
import { groupNames, listGroups, readAutoMessage, readJoinMessage } from '../../telegram/groups.ts';
import { listMembers } from '../../telegram/members.ts';
import { countPendingOrders } from '../spare.ts';
import type { Sample } from './sample.ts';

/** Reads that leave no trace on the server. */
export const reads: readonly Sample[] = [
  cards,
  homeOrders,
  lotteryNames,
  playNames,
  gameNames,
  payTypeNames,
  listLegacyLotteries,
  (client, { filter, range, page }) => listOrders(client, 'up', { ...filter, range }, page),
  (client, { operator }) => countPendingOrders(client, operator),
  (client, { filter, range, page }) => listRebates(client, { ...filter, range }, page),
  (client, { filter, range, page }) => listBets(client, { ...filter, range }, page),
  (client, { filter, user, range }) => readBetReport(client, { ...filter, user }, range),
  (client, { filter, user }) => readUserReport(client, { ...filter, user }),
  (client, { range }) => readDataReport(client, range),
  (client, { range }) => readPayReport(client, 'up', range),
  (client, { filter, range, page }) => listPlayerResults(client, range, filter.user, page),
  (client, { filter, range, page }) => listRetainedBalances(client, dayOf(range.from), filter.user, page),
  (client, { range, page }) => listReportedBets(client, { keyword: '', range }, page),
  (client, { rowId, page }) => listBetsOf(client, 'order', rowId, page),
  (client, { range, page }) => listReportedChanges(client, { types: [], keyword: '', range }, page),
  (client, { filter, range, page }) =>
    listBalanceChanges(client, { type: filter.state, user: filter.user, range }, page),
  (client, { filter, lottery, page }) => listResults(client, lottery, filter.period, page),
  (client, { lottery }) => latestResults(client, lottery, 5),
  (client, { filter: { lottery, play, user, period, text }, range, page }) =>
    listChatRecords(client, { lottery, play, user, period, content: text, range }, page),
  (client, { range }) => listChatPlayers(client, startOfDay(dayOf(range.to))),
  listServiceAccounts,
  listQuestions,
  (client, { filter, page }) => listUsers(client, filter.text ? { by: 'name', value: filter.text } : undefined, page),
  (client, { user }) => payAccountsOf(client, user),
  (client, { filter, page }) => listUserAccounts(client, { ...filter, payName: filter.text, payNo: filter.text }, page),
  listPlays,
  (client, { play }) => readPlay(client, play),
  (client, { play }) => listPlayOdds(client, play),
  (client, { page }) => listGroupOdds(client, undefined, page),
  listPayTypes,
  (client, { payType }) => listPayAccounts(client, payType),
  listSystemItems,
  listRobotSettings,
  (client, { page }) => listRobots(client, { status: -1, level: 0, name: '', field: 'id', order: 'asc' }, page),
  listAdmins,
  (client, { page }) => listAnnouncements(client, page),
  (client, { page }) => listActivities(client, page),
  (client, { operator, page }) => listMembers(client, operator, {}, page),
  (client, { operator, page }) => listGroups(client, operator, {}, page),
  (client, { operator }) => groupNames(client, operator),
  (client, { operator, group }) => readAutoMessage(client, operator, group),
  (client, { operator }) => readJoinMessage(client, operator),
];

/** One may mark a chat as read; the other hands out a two-factor secret, and may make a new one. */
export const readsWithTraces: readonly Sample[] = [(client) => listPrivateChat(client, {}), readTwoFactor];
