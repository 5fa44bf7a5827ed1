import { ExpectedError, InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { amountReader, parseIdCell } from './cells.ts';
import { playerHeaders } from './payouts.ts';
import { atLine, isTotalsLabel, refuseIfAny, type SheetRow } from './sheet.ts';
import { maxRows, tooManyRows } from './source.ts';
import { readTable } from './table.ts';

export type TargetKind = 'up' | 'down' | 'rebate';

/** An order or rebate to act on. What else its row said must still hold on the server. */
export interface Target {
  id: Id;
  kind?: TargetKind | 'order' | undefined;
  userId?: Id | undefined;
  amount?: Money | undefined;
}

const orderHeaders = ['orderid', 'order', 'orderno', '订单号', '订单id', '订单编号', '订单'];
const rebateHeaders = ['rebateid', 'rebate', '回红号', '回红id'];

const headers = {
  id: [
    [...orderHeaders, ...rebateHeaders],
    ['id', 'ids', '单号', '编号'],
  ],
  user: [playerHeaders, ['player', 'user', '玩家', '用户']],
  amount: [
    ['expectedrebate', 'expected', '预计回红'],
    ['balance', 'amount', '金额'],
  ],
  direction: [['inorout', 'kind', '方向']],
  ofOrder: [orderHeaders],
  ofRebate: [['expectedrebate'], rebateHeaders],
};

const directions = new Map<string, TargetKind>([
  ...['true', '1', 'up', 'top-up', '上分'].map((word) => [word, 'up'] as const),
  ...['false', '0', 'down', 'withdrawal', '下分'].map((word) => [word, 'down'] as const),
]);

function parseDirection(cell: string): TargetKind {
  const kind = directions.get(cell.trim().toLowerCase());
  if (kind) return kind;
  throw new InputError(t(`既不是上分也不是下分：${cell}`, `Neither a top-up nor a withdrawal: ${cell}`));
}

/** Without a header a second column could be anything, so there is one id to a line, or one line of ids. */
function bareIds(rows: readonly SheetRow[]): SheetRow[] {
  const filled = rows.map(({ line, cells }) => ({
    line,
    cells: cells.flatMap((cell) => cell.split(/[\s,，;；、]+/)).filter(Boolean),
  }));
  const [only] = filled;
  if (only && filled.length === 1) return only.cells.map((cell) => ({ line: only.line, cells: [cell] }));
  return filled.filter(({ cells }) => cells.length > 0);
}

/** Ids from a list: bare, under a header, or our own list output in any format. */
export async function readTargets(bytes: Buffer): Promise<Target[]> {
  const table = await readTable(bytes, headers, ['id']);
  const { columns } = table.header ?? { columns: { id: 0 } as Partial<Record<keyof typeof headers, number>> };
  const rows = table.header ? table.rows : bareIds(table.rows);
  if (rows.length > maxRows) throw tooManyRows();
  // Our table shows a first order's marker in front of its amount.
  const amountCell = ({ cells }: SheetRow) => (cells[columns.amount ?? -1] ?? '').replace(/^(新|首|new|1st) /, '');
  const readAmount = amountReader(table, rows.map(amountCell));
  const listKind = columns.ofRebate !== undefined ? 'rebate' : columns.ofOrder !== undefined ? 'order' : undefined;

  const problems: Phrase[] = [];
  const targets = rows.flatMap((row): Target[] => {
    const { cells, line } = row;
    const read = <T>(name: keyof typeof headers, parse: (cell: string) => T) =>
      columns[name] === undefined ? undefined : parse(cells[columns[name]] ?? '');
    if (cells.some(isTotalsLabel) && !/^\d+$/.test(cells[columns.id ?? 0] ?? '')) return [];
    try {
      if (!table.header && cells.length > 1)
        throw new InputError(t('没有表头时每行只能有一个 ID', 'Without a header, a line holds just one id'));
      return [
        {
          id: parseIdCell(cells[columns.id ?? 0] ?? ''),
          kind: read('direction', parseDirection) ?? listKind,
          userId: read('user', parseIdCell),
          amount: read('amount', (cell) => (/^0(\.0+)?$/.test(cell.trim()) ? Money.zero : readAmount(amountCell(row)))),
        },
      ];
    } catch (error) {
      if (!(error instanceof ExpectedError)) throw error;
      problems.push(atLine(line, error.text));
      return [];
    }
  });
  refuseIfAny(problems);
  return targets;
}
