// A list of orders to approve often says, in a column of its own, whether each one's money came.

import { unguarded } from '../../../engine/files/cells.ts';
import { headerWord } from '../../../engine/files/headers.ts';
import type { Problems } from '../../../engine/files/sheet.ts';
import type { Table } from '../../../engine/files/table.ts';
import { t } from '../../../text/phrase.ts';

const verbs =
  '到[账帐款]|入[账帐]|收[到款]|付[款]?|支付|打款|转[账帐]|核[实对验]|确认|审核|通过|arrived?|arrival|received|paid|payment|verified|confirmed|checked|approved?|ok';
const asksIfItCame = new RegExp(
  `^(款项|钱|资金|money|funds)?(是否)?(已经?|is|has)?(${verbs})(了|否|吗|与否|状态|情况|结果|status|state)?$`,
);
const asksIfItDidNot = new RegExp(`^(是否)?(未|没有?|not|un)(${verbs})$`);
const yes = new RegExp(
  `^(是的?|对|有|y|yes|true|1|[✓✔√☑✅]\\ufe0f?|done|success(ful)?|completed?|(交易|支付|转账)?成功|已?完成|(已经?|确认)?(${verbs}|到|收|转|核)(了|成功|完成)?)$`,
  'iu',
);
const no = /^(|否|不|n|no|false|0|-|\/)$/i;
const saysItDidNot = new RegExp(
  `(未|没有?)(${verbs}|到)|失败|退[款回]|\\b(not |un)(${verbs})\\b|\\b(failed|refunded)\\b`,
  'i',
);

/**
 * Only a plain yes passes in a column about arrival, and no other cell may say that the money did not come.
 * `chosen` is the column that `--columns` named; `isOurs` a list that lotdesk wrote, whose remarks are not its owner's.
 * Returns the columns about arrival.
 */
export function checkArrival(
  table: Table<string>,
  chosen: number | undefined,
  isOurs: boolean,
  problems: Problems,
): number[] {
  const titles = table.header?.cells.map((cell) => cell.trim()) ?? [];
  const rules = titles.map((title, index) => {
    if (index === chosen || asksIfItCame.test(headerWord(title))) return yes;
    return asksIfItDidNot.test(headerWord(title)) ? no : undefined;
  });
  for (const { line, cells, hidden } of table.rows) {
    for (const [index, title] of hidden ? [] : titles.entries()) {
      const cell = unguarded(cells[index] ?? '');
      if (rules[index]?.test(cell) ?? (isOurs || !saysItDidNot.test(cell))) continue;
      problems.add(
        line,
        t(
          `${title} 是“${cell}”，不表示已到账；请删去这一行，或加 --columns arrived= 不看这一列`,
          `${title} is "${cell}", which does not say that the money came; delete the row, or add --columns arrived= to ignore this`,
        ),
      );
    }
  }
  return rules.flatMap((rule, index) => (rule ? [index] : []));
}
