// Findings as the parts of a report.
import { displayTime } from '../../domain/time.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { part } from '../../engine/declare/document.ts';
import { en, joined, type Phrase, t } from '../../text/phrase.ts';
import type { Finding } from './findings.ts';

type Row = Omit<Finding, 'about' | 'todo'> & { about: string; wording: Phrase; todo?: string; advice?: Phrase };

function sentence({ status, wording, userId, time, expected, found, difference, advice }: Row): Phrase {
  const [wanted, got, by] = [expected?.format(), found?.format(), difference?.format({ signed: true })];
  return joined(
    [
      wording,
      userId && t(`玩家 ${userId}`, `player ${userId}`),
      time && displayTime(time),
      status === 'differs' && difference?.sign
        ? t(`应为 ${wanted}，实为 ${got}（${by}）`, `expected ${wanted}, found ${got} (${by})`)
        : got,
      advice && joined(['→', advice]),
    ],
    '  ',
  );
}

const column = columnsOf<Row>();
const columns = [
  column.text('about', t('内容', 'About'), { cell: ({ wording }) => ({ text: wording }) }),
  column.money('expected', t('应为', 'Expected')),
  column.money('found', t('实为', 'Found')),
  column.money('difference', t('差额', 'Difference'), { signed: true }),
  column.id('userId', t('玩家ID', 'Player')),
  column.time('time', t('时间', 'Time')),
  column.text('todo', t('怎么办', 'What to do'), { cell: ({ advice }) => ({ text: advice ?? '' }) }),
  column.id('check', t('代码', 'Check')),
];

const groups = [
  ['differences', 'differs', t('差异', 'Differences')],
  ['notChecked', 'notChecked', t('未核对', 'Not checked')],
  ['agreed', 'agrees', t('一致', 'In agreement')],
] as const;

/** Differences, what was not checked, and what agrees: as three parts, and as data under the same names. */
export function sortedFindings(findings: readonly Finding[]) {
  const having = (wanted: Finding['status']) => findings.filter(({ status }) => status === wanted);
  const dataOf = ({ status: _status, ...rest }: Finding) => ({
    ...rest,
    about: en(rest.about),
    todo: rest.todo && en(rest.todo),
  });
  const rowOf = (finding: Finding): Row => ({
    ...finding,
    ...dataOf(finding),
    wording: finding.about,
    advice: finding.todo,
  });
  return {
    parts: groups.map(([name, status, title]) =>
      part({ name, title, columns, rows: having(status).map(rowOf), sentence }),
    ),
    data: Object.fromEntries(groups.map(([name, status]) => [name, having(status).map(dataOf)])),
  };
}
