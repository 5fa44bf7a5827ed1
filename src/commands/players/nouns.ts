import { t } from '../../text/phrase.ts';
import { type Noun, noun } from '../kit/noun.ts';

export const peopleNouns: readonly Noun[] = [
  noun('users', t('玩家', 'Players'), async () => (await import('./users.ts')).users),
  noun(
    'user-accounts',
    t('玩家的下分账户', "Players' payout accounts"),
    async () => (await import('./user-accounts.ts')).userAccounts,
  ),
  noun(
    'members',
    t('群成员和会员', 'The people in the groups'),
    async () => (await import('../telegram/members.ts')).members,
  ),
  noun(
    'groups',
    t('群、开关盘和群消息', 'Groups, their games and their messages'),
    async () => (await import('../telegram/groups.ts')).groups,
  ),
  noun('announcements', t('公告', 'Announcements'), async () => (await import('../news/news.ts')).announcementsNoun),
  noun('activities', t('活动', 'Activities'), async () => (await import('../news/news.ts')).activitiesNoun),
  noun('admins', t('管理员账号', 'Admin accounts'), async () => (await import('../team/admins.ts')).admins),
];
