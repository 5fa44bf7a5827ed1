import { t } from '../../text/phrase.ts';
import { type Noun, noun } from '../kit/noun.ts';

export const settingsNouns: readonly Noun[] = [
  noun(
    'plays',
    t('玩法、赔率限额和回红规则', 'Plays, their odds and their rules'),
    async () => (await import('./plays.ts')).plays,
  ),
  noun('odds', t('群内游戏的赔率', 'The odds of the group games'), async () => (await import('./plays.ts')).odds),
  noun(
    'pay-accounts',
    t('收款账号和支付类型', 'Pay accounts and pay types'),
    async () => (await import('./pay-accounts.ts')).payAccounts,
  ),
  noun(
    'system',
    t('一般设置和接口设置', 'General and interface settings'),
    async () => (await import('./system.ts')).system,
  ),
  noun(
    'support',
    t('在线客服和自动问答', 'Support accounts and automatic answers'),
    async () => (await import('./support.ts')).support,
  ),
  noun('robots', t('平台机器人', 'House-run robots'), async () => (await import('./robots.ts')).robots),
  noun(
    'settings',
    t('把设置导出为文件，比较或应用', 'Settings as a file: export, diff, apply'),
    async () => (await import('./files.ts')).settings,
  ),
];
