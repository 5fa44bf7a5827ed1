import type { List } from '../engine/declare/list.ts';
import { type Text, t } from '../text/phrase.ts';
import type { Define } from './kit/noun.ts';

/** Only the noun that is run gets loaded, which keeps start-up short. */
const noun = (name: string, about: Text, load: () => Promise<Define>) => ({ name, about, load });

const ofList = async <Row extends object, Filter>(list: List<Row, Filter>) =>
  (await import('./kit/declared.ts')).listNoun(list);

export const nouns = [
  noun(
    'demo',
    t('启动沙盒，并打开登录了它的控制台', 'Start the sandbox, and open the console on it'),
    async () => (await import('./console.ts')).demo,
  ),
  noun(
    'open',
    t('在某个页面打开控制台', 'Open the console at a route'),
    async () => (await import('./console.ts')).open,
  ),
  noun(
    'sandbox',
    t('在本机运行沙盒服务器', 'Serve the sandbox on loopback'),
    async () => (await import('./sandbox.ts')).sandbox,
  ),
  noun(
    'login',
    t('登录并保存配置', 'Sign in, and store the profile'),
    async () => (await import('./team/sign-in.ts')).login,
  ),
  noun(
    'logout',
    t(
      '退出登录：删除存着的令牌，再次 login 之前不会自动登录',
      'Sign out: delete the stored tokens, and stay out until the next login',
    ),
    async () => (await import('./team/sign-in.ts')).logout,
  ),
  noun(
    'whoami',
    t('显示当前的配置和操作员，并确认登录仍有效', 'Show the profile and the operator, and check the sign-in'),
    async () => (await import('./team/sign-in.ts')).whoami,
  ),
  noun(
    'profile',
    t('服务器配置', 'Profiles and their settings'),
    async () => (await import('./team/profile.ts')).profile,
  ),
  noun(
    'home',
    t('列出各彩种的当前状态', 'List the state of each lottery'),
    async () => (await import('./home/home.ts')).home,
  ),
  noun(
    'inbox',
    t('列出所有等人处理的事，等得最久的在前', 'List all that waits for a person, the longest wait first'),
    async () => (await import('./home/home.ts')).inbox,
  ),
  noun('lottery', t('禁言和禁投', 'Mute chat or ban betting'), async () => (await import('./home/home.ts')).lottery),
  noun(
    'watch',
    t('持续输出待处理数量', 'Stream the pending counts'),
    async () => (await import('./money/watch.ts')).watch,
  ),
  noun(
    'orders',
    t('上分和下分订单', 'Top-ups and withdrawals'),
    async () => (await import('./money/orders.ts')).orders,
  ),
  noun(
    'transfers',
    t('转账：先扣分，再按名单付款', 'Pay withdrawals from a list, debit first'),
    async () => (await import('./money/transfers.ts')).transfers,
  ),
  noun('rebates', t('回红', 'Rebates'), async () => (await import('./money/rebates.ts')).rebates),
  noun('points', t('送分和扣分', 'Send or deduct points'), async () => (await import('./money/pay.ts')).points),
  noun(
    'audit',
    t('操作日志；核实结果不明的写入', 'The journal, and unknown outcomes'),
    async () => (await import('./team/journal.ts')).audit,
  ),
  noun(
    'requests',
    t('等第二人批准的申请', 'Requests for a second operator'),
    async () => (await import('./team/requests.ts')).requests,
  ),
  noun(
    'policy',
    t('老板定的管理规则', "The owner's rules for this host"),
    async () => (await import('./team/policy.ts')).policy,
  ),
  noun('chat', t('客服聊天和聊天记录', 'Chats and their records'), async () => (await import('./chat/chat.ts')).chat),
  noun(
    'telegram',
    t('机器人的 Telegram 登录', "The robot's Telegram link"),
    async () => (await import('./telegram/link.ts')).telegram,
  ),
  noun('bets', t('投注查询', 'Bets'), async () => ofList((await import('../operations/reports/bets.ts')).betList)),
  noun('balances', t('账变明细', 'Balance changes'), async () =>
    ofList((await import('../operations/reports/balances.ts')).balanceChangeList),
  ),
  noun('draws', t('开奖历史', 'Draw results'), async () => (await import('./reports/draws.ts')).draws),
  noun(
    'report',
    t('报表、交班和对账', 'Reports, the handover and reconciliation'),
    async () => (await import('./reports/report.ts')).report,
  ),
  noun(
    'plays',
    t('玩法、赔率限额和回红规则', 'Plays, their odds and their rules'),
    async () => (await import('./settings/plays.ts')).plays,
  ),
  noun(
    'odds',
    t('群内游戏的赔率', 'The odds of the group games'),
    async () => (await import('./settings/plays.ts')).odds,
  ),
  noun(
    'pay-accounts',
    t('收款账号和支付类型', 'Pay accounts and pay types'),
    async () => (await import('./settings/pay-accounts.ts')).payAccounts,
  ),
  noun(
    'system',
    t('一般设置和接口设置', 'General and interface settings'),
    async () => (await import('./settings/system.ts')).system,
  ),
  noun(
    'support',
    t('在线客服和自动问答', 'Support accounts and automatic answers'),
    async () => (await import('./settings/support.ts')).support,
  ),
  noun('robots', t('平台机器人', 'House-run robots'), async () =>
    ofList((await import('../operations/settings/robots.ts')).robotList),
  ),
  noun(
    'settings',
    t('把设置导出为文件，比较或应用', 'Settings as a file: export, diff, apply'),
    async () => (await import('./settings/files.ts')).settings,
  ),
  noun('users', t('玩家', 'Players'), async () => (await import('./players/users.ts')).users),
  noun(
    'user-accounts',
    t('玩家的下分账户', "Players' payout accounts"),
    async () => (await import('./players/user-accounts.ts')).userAccounts,
  ),
  noun(
    'members',
    t('群成员和会员', 'The people in the groups'),
    async () => (await import('./telegram/members.ts')).members,
  ),
  noun('groups', t('群、开关盘和群消息', 'Groups, their games and their messages'), async () =>
    ofList((await import('../operations/telegram/groups.ts')).groupList),
  ),
  noun('announcements', t('公告', 'Announcements'), async () =>
    ofList((await import('../operations/news/announcements.ts')).announcementList),
  ),
  noun('activities', t('活动', 'Activities'), async () =>
    ofList((await import('../operations/news/activities.ts')).activityList),
  ),
  noun('admins', t('管理员账号', 'Admin accounts'), async () => (await import('./team/admins.ts')).admins),
  noun(
    'doctor',
    t(
      '核对服务器是否如我们所料；不改服务器，只在记录里存下所得',
      'Check our assumptions against the server; it only reads, and keeps what it learns in the record',
    ),
    async () => (await import('./diagnostics/doctor.ts')).doctor,
  ),
  noun(
    'api',
    t('直接调用任意接口', 'Call any path of the API'),
    async () => (await import('./diagnostics/api.ts')).api,
  ),
  noun(
    'completion',
    t('输出 shell 补全脚本', 'Print a completion script for a shell'),
    async () => (await import('./kit/completion.ts')).completion,
  ),
];
