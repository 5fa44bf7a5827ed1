import { t } from '../text/phrase.ts';
import { serviceNouns } from './chat/nouns.ts';
import { toolNouns } from './diagnostics/nouns.ts';
import { type Noun, noun } from './kit/noun.ts';
import { peopleNouns } from './players/nouns.ts';
import { recordsNouns } from './reports/nouns.ts';
import { settingsNouns } from './settings/nouns.ts';

export const nouns: readonly Noun[] = [
  noun(
    'demo',
    t('打开已登录沙盒的控制台', 'The console, signed in to the sandbox'),
    async () => (await import('./console.ts')).demo,
  ),
  noun('open', t('在某个页面打开控制台', 'The console, at a route'), async () => (await import('./console.ts')).open),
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
  noun('logout', t('退出登录', 'Sign out'), async () => (await import('./team/sign-in.ts')).logout),
  noun(
    'whoami',
    t('当前的配置和操作员', 'The profile and the operator'),
    async () => (await import('./team/sign-in.ts')).whoami,
  ),
  noun(
    'profile',
    t('服务器配置', 'Profiles and their settings'),
    async () => (await import('./team/profile.ts')).profile,
  ),
  noun(
    'home',
    t('各彩种的当前状态', 'The state of each lottery'),
    async () => (await import('./home/lottery.ts')).home,
  ),
  noun('lottery', t('禁言和禁投', 'Mute chat or ban betting'), async () => (await import('./home/lottery.ts')).lottery),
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
  noun('rebates', t('回红', 'Rebates'), async () => (await import('./money/rebates.ts')).rebates),
  noun('points', t('送分和扣分', 'Send or deduct points'), async () => (await import('./money/points.ts')).points),
  noun(
    'audit',
    t('操作日志；核实结果不明的写入', 'The journal, and unknown outcomes'),
    async () => (await import('./team/journal.ts')).audit,
  ),
  ...serviceNouns,
  ...recordsNouns,
  ...settingsNouns,
  ...peopleNouns,
  ...toolNouns,
];
