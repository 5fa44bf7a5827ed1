// A list as the file that transfers are made from.

import { closeSync, openSync, realpathSync, rmSync, statSync, writeSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ExpectedError, explainFileError, InputError } from '../../../domain/errors.ts';
import { Money } from '../../../domain/money.ts';
import { newReference } from '../../../domain/reference.ts';
import { displayTime } from '../../../domain/time.ts';
import { formatOfPath } from '../../../engine/export/export.ts';
import { Digits, encodeCsv, onePage } from '../../../engine/export/formats.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import { folderOf, type OsAccount } from '../../../engine/record/place.ts';
import type { Session } from '../../../engine/session.ts';
import type { Sql } from '../../../state/record/database.ts';
import { RecordFile } from '../../../state/record/file.ts';
import { isOpenState, listFiles, type Transfer, transfersWhere } from '../../../state/record/transfers.ts';
import { joined, type Say, t } from '../../../text/phrase.ts';
import { totalOfTransfers } from './standing.ts';

export interface ListFile {
  path: string;
  say: Say;
}

/** The same for every spelling of a path, whether or not its file is there yet. */
export const realPathOf = (path: string): string =>
  statSync(path, { throwIfNoEntry: false }) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));

/** The list that was last written there. It throws if that has open transfers. */
function closedListAt(record: Sql, path: string): string | undefined {
  const { list } = listFiles.where(record, 'path = ?', realPathOf(path)).at(-1) ?? {};
  const isOpen = ({ state }: Transfer) => isOpenState(state) && state !== 'owed';
  if (list === undefined || !transfersWhere(record, 'list = ?', list).some(isOpen)) return list;
  throw new InputError(
    t(
      `${path} 是转账名单 ${list}，其中还有未了结的，不会覆盖；请换一个文件名`,
      `${path} is the transfer list ${list}, which has open transfers, and is left as it is; choose another name`,
    ),
  );
}

/** For any command that is about to replace a file. The list may be of any server that this account works on. */
export function refuseIfOpenList(account: OsAccount, path: string): void {
  for (const profile of Object.values(account.profiles.read().profiles)) {
    const record = new RecordFile(folderOf(account, profile));
    try {
      closedListAt(record, path);
    } finally {
      record.close();
    }
  }
}

/** It can be written, and replaces nothing but a list of ours that is closed. */
export function checkPath(session: Session, path: string): void {
  if (!['csv', 'xlsx', undefined].includes(formatOfPath(path)) || path === '-')
    throw new InputError(
      t('转账名单只能写成 .csv 或 .xlsx 文件', 'A transfer list is written as a .csv or .xlsx file'),
    );
  const scratch = join(dirname(path), `lotdesk-${newReference()}.partial`);
  try {
    const there = statSync(path, { throwIfNoEntry: false });
    const isClosedList = there?.isFile() && closedListAt(recordOf(session), path) !== undefined;
    if (there && !isClosedList && !(there.isFile() && there.size === 0))
      throw new InputError(
        t(`${path} 已存在，不会覆盖；请换一个文件名`, `${path} exists, and is left as it is; choose another name`),
      );
    const file = openSync(scratch, 'wx', 0o600);
    try {
      writeSync(file, '\n');
    } finally {
      closeSync(file);
      rmSync(scratch);
    }
  } catch (error) {
    throw error instanceof ExpectedError ? error : new InputError(explainFileError(path, error));
  }
}

const titles = [
  t('订单号', 'Order'),
  t('方式', 'Method'),
  t('姓名', 'Name'),
  t('账号', 'Account'),
  t('金额', 'Amount'),
  t('名单', 'List'),
];

/** `copiedAt` marks every row, so that no part of a copy passes for a new list. */
export async function encodeList(
  { path, say }: ListFile,
  name: string,
  members: readonly Transfer[],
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
    [say(t('合计', 'Total')), '', '', '', totalOfTransfers(members), mark],
  ];
  const [header, pages] = [titles.map(say), onePage(rows)];
  if (formatOfPath(path) !== 'xlsx')
    return Buffer.concat([Buffer.from('\ufeff'), await buffer(encodeCsv(header, pages))]);
  const { encodeXlsx } = await import('../../../engine/export/xlsx.ts');
  return buffer(encodeXlsx([{ header, pages }]));
}
