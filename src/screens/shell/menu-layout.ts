import { t } from '../../text/phrase.ts';
import type { Route } from '../kit/route.tsx';
import { routeNamed, routes } from '../routes.ts';

export const signOutLabel = t('退出登录', 'Sign out');

export const menuRoutes: readonly Route[] = [
  'Home',
  'Inbox',
  'UpDownScore/1',
  'UpDownScore/2',
  'Requests',
  'Bet',
  'ChatRecord',
  'AccountChang',
  'Lottery',
  'BackWater',
  'PlaySetting',
  'AccountNumber',
  'DataReport',
  'PromotionManagement',
  'UserManage',
  'UserAccount',
  'Chat',
  'Player',
  'Shift',
].map(routeNamed);

const groups = [
  { title: t('活动公告', 'News'), routes: ['ActivitySetting', 'Announcement'].map(routeNamed) },
  { title: t('后台设置', 'Back-office'), routes: ['GeneralSetting', 'RobotSetting', 'Robot'].map(routeNamed) },
  { title: t('管理设置', 'Management'), routes: ['AdminerManage', 'CustomerServiceManage'].map(routeNamed) },
];

const placed = new Set([...menuRoutes, ...groups.flatMap((group) => group.routes)]);

/** The web client's groups, and one more for the routes that its menu leaves out. */
export const menuGroups = [
  ...groups,
  { title: t('更多', 'More'), routes: routes.filter((route) => !placed.has(route)) },
];
