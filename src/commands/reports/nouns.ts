import { t } from '../../text/phrase.ts';
import { type Noun, noun } from '../kit/noun.ts';

export const recordsNouns: readonly Noun[] = [
  noun('bets', t('投注查询', 'Bets'), async () => (await import('./lists.ts')).bets),
  noun('balances', t('账变明细', 'Balance changes'), async () => (await import('./lists.ts')).balances),
  noun('draws', t('开奖历史', 'Draw results'), async () => (await import('./lists.ts')).draws),
  noun(
    'report',
    t('报表、交班和对账', 'Reports, the handover and reconciliation'),
    async () => (await import('./report.ts')).report,
  ),
];
