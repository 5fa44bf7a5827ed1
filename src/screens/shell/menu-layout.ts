import { type Phrase, t } from '../../text/phrase.ts';
import type { Route } from '../kit/route.tsx';
import { routes } from '../routes.ts';

export const signOutLabel = t('退出登录', 'Sign out');

const topLevel = [
  ...[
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
  ],
  ...['PlaySetting', 'AccountNumber', 'DataReport', 'PromotionManagement', 'UserManage', 'UserAccount', 'Chat'],
  ...['Player', 'Shift'],
];

const groups: [Phrase, string[]][] = [
  [t('活动公告', 'News'), ['ActivitySetting', 'Announcement']],
  [t('后台设置', 'Back-office'), ['GeneralSetting', 'RobotSetting', 'Robot']],
  [t('管理设置', 'Management'), ['AdminerManage', 'CustomerServiceManage']],
];

const existing = (names: string[]) => names.flatMap((name) => routes.filter((route) => route.name === name));
const placed = new Set([...topLevel, ...groups.flatMap(([, names]) => names)]);

export const menuRoutes: readonly Route[] = existing(topLevel);

/** The web client's groups, and one more for the routes that its menu leaves out. */
export const menuGroups: readonly { title: Phrase; routes: Route[] }[] = [
  ...groups.map(([title, names]) => ({ title, routes: existing(names) })),
  { title: t('更多', 'More'), routes: routes.filter(({ name }) => !placed.has(name)) },
].filter((group) => group.routes.length > 0);
