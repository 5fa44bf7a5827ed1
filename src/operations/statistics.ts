import { readBetReport } from '../api/statistics.ts';
import type { Id } from '../domain/ids.ts';
import { lastDays } from '../domain/time.ts';
import { type Phrase, t } from '../text/phrase.ts';
import { moneyCell } from './declare/columns.ts';
import type { Session } from './session.ts';

/** A player's last seven days, as label and value. */
export async function betSummary(session: Session, user: Id): Promise<[Phrase, Phrase][]> {
  const report = await readBetReport(session.api, { user }, lastDays(7, session.now()));
  return [
    [t('余额', 'Balance'), moneyCell(report.balance).text],
    [t('投注', 'Stake'), moneyCell(report.sumBalance).text],
    [t('期数', 'Rounds'), String(report.sumNumber ?? '—')],
    [t('盈亏', 'Win/loss'), moneyCell(report.sumWinLost, true).text],
  ];
}
