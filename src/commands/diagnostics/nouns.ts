import { t } from '../../text/phrase.ts';
import { type Noun, noun } from '../kit/noun.ts';

export const toolNouns: readonly Noun[] = [
  noun(
    'doctor',
    t('只读地核对服务器是否如我们所料', 'Check our assumptions against the server, read-only'),
    async () => (await import('./doctor.ts')).doctor,
  ),
  noun('api', t('直接调用任意接口', 'Call any path of the API'), async () => (await import('./api.ts')).api),
  noun(
    'completion',
    t('输出 shell 补全脚本', 'Print a completion script for a shell'),
    async () => (await import('../kit/completion.ts')).completion,
  ),
];
