import { t } from '../../text/phrase.ts';
import { type Noun, noun } from '../kit/noun.ts';

export const serviceNouns: readonly Noun[] = [
  noun('chat', t('客服聊天和聊天记录', 'Chats and their records'), async () => (await import('./chat.ts')).chat),
  noun(
    'telegram',
    t('机器人的 Telegram 登录', "The robot's Telegram link"),
    async () => (await import('../telegram/link.ts')).telegram,
  ),
];
