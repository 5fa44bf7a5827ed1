// A run's list, as the file that transfers are made from.
import { createHash } from 'node:crypto';
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { explainFileError, InputError } from '../../../domain/errors.ts';
import { Money } from '../../../domain/money.ts';
import { displayTime } from '../../../domain/time.ts';
import { formatOfPath } from '../../../engine/export/export.ts';
import { Digits, encodeCsv, onePage } from '../../../engine/export/formats.ts';
import type { Member, Run } from '../../../state/record/runs.ts';
import { joined, type Say, t } from '../../../text/phrase.ts';

export interface Sheet {
  path: string;
  say: Say;
}

/** No list comes near this size, so a larger file is surely another. */
const largestList = 50_000_000;

export const digestOfFile = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** A file in its place may be an earlier list, ticked off by hand: only this run's own, untouched, is replaced. */
export function checkPath(path: string, run?: Run): void {
  if (!['csv', 'xlsx', undefined].includes(formatOfPath(path)) || path === '-')
    throw new InputError(
      t('转账名单只能写成 .csv 或 .xlsx 文件', 'A transfer list is written as a .csv or .xlsx file'),
    );
  let isAnother: boolean;
  try {
    accessSync(dirname(path), constants.W_OK);
    const there = statSync(path, { throwIfNoEntry: false });
    const holdsData = there?.isDirectory() || (there?.isFile() && there.size > 0);
    isAnother =
      Boolean(holdsData) &&
      (Number(there?.size) > largestList || !run?.files.includes(digestOfFile(readFileSync(path))));
  } catch (error) {
    throw new InputError(explainFileError(path, error));
  }
  if (isAnother)
    throw new InputError(
      t(`${path} 已存在，不会覆盖；请换一个文件名`, `${path} exists, and is left as it is; choose another name`),
    );
}

const titles = [
  t('订单号', 'Order'),
  t('方式', 'Method'),
  t('姓名', 'Name'),
  t('账号', 'Account'),
  t('金额', 'Amount'),
  t('批次', 'Run'),
];

/** `copiedAt` marks every row, so that no part of a copy passes for a new list. */
export async function encodeSheet(
  { path, say }: Sheet,
  name: string,
  members: readonly Member[],
  copiedAt?: Date,
): Promise<Uint8Array> {
  const when = copiedAt && displayTime(copiedAt).slice(0, 16);
  const mark = say(joined([name, when && t(`副本 ${when}，转过的不要再转`, `COPY of ${when}: pay no row twice`)]));
  const rows = [
    ...members.map(({ id, payee, amount }) => [
      id,
      say(payee.method),
      payee.payName,
      new Digits(payee.payNo),
      Money.of(amount),
      mark,
    ]),
    [say(t('合计', 'Total')), '', '', '', Money.sum(members.map(({ amount }) => Money.of(amount))), mark],
  ];
  const [header, pages] = [titles.map(say), onePage(rows)];
  if (formatOfPath(path) !== 'xlsx')
    return Buffer.concat([Buffer.from('\ufeff'), await buffer(encodeCsv(header, pages))]);
  const { encodeXlsx } = await import('../../../engine/export/xlsx.ts');
  return buffer(encodeXlsx([{ header, pages }]));
}
