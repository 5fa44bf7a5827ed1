// The statement that an operator has loaded in the console. It stays until another is loaded, or it is put away.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Order } from '../../../api/money/orders.ts';
import { explain } from '../../../domain/errors.ts';
import { parsePath } from '../../../domain/paths.ts';
import type { Action } from '../../../engine/declare/action.ts';
import { type Draft, type Field, field, optional, present } from '../../../engine/declare/fields.ts';
import { defineForm } from '../../../engine/declare/form.ts';
import { maxListMegabytes, readFile } from '../../../engine/files/source.ts';
import { perSession, type Session } from '../../../engine/session.ts';
import { held, type Plan } from '../../../engine/write/plan.ts';
import { Store } from '../../../state/store.ts';
import { labelled, type Phrase, t } from '../../../text/phrase.ts';
import { approveOrders } from '../orders/actions.ts';
import { termsKey } from '../orders/review-desk.ts';
import { type Evidence, planWithReceipts } from './approve.ts';
import { statementFields } from './fields.ts';
import type { BankLine, Statement } from './line.ts';
import { type Candidate, type Match, matchStatement } from './match.ts';
import { type ReadingSummary, readingOf, warningsAbout } from './reading.ts';

const file: Field<string> = {
  label: t('文件', 'File'),
  kind: 'file',
  hint: t('导出的 CSV、xlsx 或 xls；可拖进来', 'the exported CSV, xlsx or xls; it can be dropped here'),
  parse: (text) => parsePath(present(text, t('请输入文件路径', "Enter the file's path"))),
};

export const statementForm = defineForm({
  title: t('载入对账单', 'Load a statement'),
  fields: {
    file,
    ...statementFields,
    columns: optional(
      field.text(t('列名', 'Columns'), {
        hint: t('认不出表头时：amount=表头,name=表头', 'for unknown headers: amount=HEADER,name=HEADER'),
      }),
    ),
  },
});

interface Source {
  file: string;
  account: string | undefined;
  window: number;
  columns: string | undefined;
}

export interface LoadedStatement {
  source: Source;
  /** As typed into the form. */
  draft: Draft;
  statement: Statement;
  /** Tells whether the file has changed since it was read. */
  stamp: string;
  reading: ReadingSummary;
  warnings: readonly Phrase[];
  /** By the order's terms, so that a result never shows under an order that has changed. */
  matches: ReadonlyMap<string, Match>;
  /** Why there are no results just now. */
  failure?: Phrase;
}

export const loadedStatement = perSession(() => new Store<LoadedStatement | undefined>(undefined));

export const matchOn = ({ matches }: Pick<LoadedStatement, 'matches'>, order: Order): Match | undefined =>
  matches.get(termsKey(order));

export function fileStampOf({ file }: Source): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return '';
  }
}

async function readSource(source: Source): Promise<Statement> {
  const { readStatement } = await import('./read.ts');
  return readStatement(await readFile(source.file, maxListMegabytes), { ...source, file: basename(source.file) });
}

/** Reads the file again if it has changed. */
async function matchAfresh(session: Session, source: Source, earlier?: LoadedStatement) {
  const stamp = fileStampOf(source);
  const statement = earlier?.stamp === stamp ? earlier.statement : await readSource(source);
  const { books, matches } = await matchStatement(session, statement, source.window);
  const found = {
    statement,
    stamp,
    reading: readingOf(books),
    warnings: warningsAbout(books, matches).map(({ text }) => text),
    matches: new Map(matches.map((match) => [termsKey(match.order as Order), match])),
  };
  return { books, found };
}

export async function loadStatement(session: Session, source: Source, draft: Draft): Promise<void> {
  const { found } = await matchAfresh(session, source);
  loadedStatement(session).set({ source, draft, ...found });
}

/** It never fails: old results give way to the cause. */
export async function rematch(session: Session): Promise<void> {
  const store = loadedStatement(session);
  const loaded = store.get();
  if (!loaded) return;
  const news = await matchAfresh(session, loaded.source, loaded).then(
    ({ found }) => ({ ...found, failure: undefined }),
    (error) => ({ matches: new Map(), warnings: [], failure: explain(error) }),
  );
  if (store.get()?.source === loaded.source) store.set({ ...loaded, ...news });
}

const hasChanged = t('订单已有变化', 'The order has changed');

/** What is on the screen may be a while old, so a plan rests on a match of its own. */
async function planAfresh(
  session: Session,
  loaded: LoadedStatement,
  orders: readonly Order[],
  evidenceOf: (match: Match | undefined) => Evidence,
): Promise<Plan> {
  const { books, found } = await matchAfresh(session, loaded.source, loaded);
  const evidence = orders.map((order) => [order, evidenceOf(matchOn(found, order))] as const);
  return planWithReceipts(session, books, new Map(evidence));
}

/** An order without a sure line can still be approved, but only by itself. */
export const approveWithStatement: Action<Order> = {
  ...approveOrders,
  plan(session, orders) {
    const loaded = loadedStatement(session).get();
    if (!loaded) return approveOrders.plan(session, orders, undefined);
    return planAfresh(session, loaded, orders, (match) => {
      if (match?.result === 'matched') return { receipt: match.receipt };
      const doubt = labelled(t('对账单没有对上', 'Not matched in the statement'), match?.reason ?? hasChanged);
      return orders.length > 1 ? { decided: held(doubt) } : { doubts: [doubt] };
    });
  },
};

/** Approves the order with the line that a person chose. The doubts about it go in the dialog and the journal. */
export const planPicked = (
  session: Session,
  loaded: LoadedStatement,
  order: Order,
  { receipt }: Candidate,
): Promise<Plan> =>
  planAfresh(session, loaded, [order], (match) => {
    // The file may have been read again, and its lines may have moved.
    const isPicked = (line: BankLine | undefined) =>
      line && isDeepStrictEqual({ ...line, line: 0 }, { ...receipt, line: 0 });
    if (match?.result === 'matched' && isPicked(match.receipt)) return { receipt: match.receipt };
    const candidate = match?.candidates.find((each) => isPicked(each.receipt) && each.mayPick);
    if (candidate)
      return {
        receipt: candidate.receipt,
        doubts: [t('这一行是人工选定的', 'this line was chosen by hand'), ...candidate.doubts()],
      };
    return {
      decided: held(
        match ? t('这一行已不能用；请重新选择', 'That line can no longer be used; choose again') : hasChanged,
      ),
    };
  });
