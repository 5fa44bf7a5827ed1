// Amounts are in yuan, which are points. A list that counts in anything else is refused, never converted.
import { t } from '../../text/phrase.ts';
import { headerNotes, headerWord } from './headers.ts';
import type { Problems } from './sheet.ts';
import type { Table } from './table.ts';

/** A bare 分 is left out: beside an amount it mostly means cents. */
const ours = /^(单位:?|unit:?|in)?(人民币)?([-+]?元|人民币|rmb|cny|yuan|¥|块|积分|分数|点|points?|pts)$/i;
const harmless = /^(必填|选填|必须|数字|required|optional|number|\*|)$/;
const otherUnit = /[万萬千百亿億角%‰$€£]|^[kwmu]$|'?000|thousand|million|cent|fen|usd|eur|hkd|btc|美元|美金|港[币元]/i;

/** 单位 also means an employer, whose name is longer than any unit's. */
const isOtherUnit = (text: string) => text === '分' || (otherUnit.test(text) && !/\p{Script=Han}{5}/u.test(text));

const notOurs = (where: string, unit: string) =>
  t(`${where} 的单位是“${unit}”，不是元；请换算成元`, `${where} is in "${unit}", not in yuan; convert the amounts`);

/** `isChosen`: the operator named this column, so only a unit that is plainly another refuses it. */
export function checkUnits(
  table: Table<string>,
  column: number | undefined,
  isChosen: boolean,
  problems: Problems,
): void {
  const { header } = table;
  if (!header || column === undefined) return;
  const title = header.cells[column]?.trim() ?? '';
  for (const note of headerNotes(title).filter((each) => !ours.test(each) && !harmless.test(each))) {
    const flag = `--columns amount=${title}`;
    const unsure = t(
      `不明白 ${title} 的单位；若就是元，请加 ${flag}`,
      `The unit of ${title} is unclear; if it is yuan, add ${flag}`,
    );
    if (otherUnit.test(note)) problems.add(header.line, notOurs(title, note));
    else if (!isChosen) problems.add(header.line, unsure);
  }
  for (const { line, cells } of table.preamble) {
    const unit = /(?:单位|單位|units?)\s*[:：]\s*([^\s,;)）]+)/i.exec(cells.join(' '))?.[1];
    if (unit && isOtherUnit(unit)) problems.add(line, notOurs(title, unit));
  }
  const unitColumn = header.cells.findIndex((cell) =>
    /^(金额单位|单位|币种|货币|unit|currency)$/.test(headerWord(cell)),
  );
  for (const { line, cells } of unitColumn < 0 ? [] : table.rows) {
    const unit = cells[unitColumn]?.trim() ?? '';
    if (isOtherUnit(unit)) problems.add(line, notOurs(title, unit));
  }
}
