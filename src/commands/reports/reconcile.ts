import type { Command } from 'commander';
import { formatRange } from '../../domain/ranges.ts';
import { displayTime } from '../../domain/time.ts';
import { reportRange } from '../../operations/reports/data-report.ts';
import type { Finding } from '../../operations/reports/findings.ts';
import { reconcile } from '../../operations/reports/reconcile.ts';
import { en, joined, type Phrase, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { printDocument, printHeading } from '../kit/document.ts';
import { exitCodes } from '../kit/exit.ts';
import { addFieldFlags, parseFilterFlags } from '../kit/flags.ts';
import { addJsonFlag } from '../kit/json.ts';

function findingLine({ status, about, userId, time, expected, found, difference }: Finding): Phrase {
  const [wanted, got, by] = [expected?.format(), found?.format(), difference?.format({ signed: true })];
  return joined(
    [
      about,
      userId && t(`玩家 ${userId}`, `player ${userId}`),
      time && displayTime(time),
      status === 'differs'
        ? t(`应为 ${wanted}，实为 ${got}（${by}）`, `expected ${wanted}, found ${got} (${by})`)
        : got,
    ],
    '  ',
  );
}

export function reconcileCommand(command: Command, context: Context): void {
  const fields = { range: reportRange };
  addJsonFlag(addFieldFlags(command, context, fields), context).action(async (flags) => {
    const { io } = context;
    const session = openSession(context);
    const { range, findings } = await reconcile(
      session,
      parseFilterFlags(fields, flags, await session.serverNow()).range,
    );
    const having = (wanted: Finding['status']) => findings.filter(({ status }) => status === wanted);
    const [differences, notChecked, agreed] = [having('differs'), having('notChecked'), having('agrees')];
    if (differences.length > 0) context.exitCode = exitCodes.checkFailed;
    if (flags.json) {
      const data = (list: Finding[]) =>
        list.map(({ status: _status, ...rest }) => ({ ...rest, about: en(rest.about) }));
      return printDocument(io, {
        ...range,
        differences: data(differences),
        notChecked: data(notChecked),
        agreed: data(agreed),
      });
    }
    await io.print(joined([t('对账', 'Reconciliation'), formatRange(range)]));
    const sections = [
      [t('差异', 'Differences'), differences],
      [t('未核对', 'Not checked'), notChecked],
      [t('一致', 'In agreement'), agreed],
    ] as const;
    for (const [title, list] of sections) {
      await printHeading(io, joined([title, String(list.length)]));
      for (const finding of list) await io.print(findingLine(finding));
    }
  });
}
