// What an owner does about each kind of finding.
import { type Phrase, t } from '../../../text/phrase.ts';
import type { BookFinding } from '../findings.ts';

const askWho = t('问经手人为什么没有经 lotdesk', 'Ask whoever did it why it did not go through lotdesk');
const getItBack = t('向收款人追回，或从其余额扣分', 'Get it back from the payee, or deduct it from their balance');
const seeChanges = t('用 balances list 查该玩家的账变', "Look at the player's changes with balances list");

const advice: Record<string, Phrase> = {
  journal: t('用 audit restore 或 audit repair 修复', 'Use audit restore or audit repair'),
  policy: t('改正管理规则，再结一次账', 'Mend the policy, and run the close again'),
  aroundPolicy: askWho,
  pastLimit: askWho,
  excludedCredited: t('扣回这笔分，并问经手人', 'Take the points back, and ask whoever gave them'),
  banLifted: t('再执行一次 users exclude 重新封号', 'Run users exclude again, to ban them'),
  cancelledAfterListing: t(
    '到银行核实是否已付；已付则从余额扣回',
    'Check at the bank whether it was paid; if so, deduct it',
  ),
  oldDoubt: t('核实后用 audit resolve 登记', 'Check it, then use audit resolve'),
  oldTransfer: t(
    '用 transfers 的 create、paid、retry 或 refund 了结',
    'Close it with transfers create, paid, retry or refund',
  ),
  changedElsewhere: t(
    '如果不是你授意的，立即改回，并改掉各管理员的密码',
    "Unless you ordered it, put it back at once and change the admins' passwords",
  ),
  notInJournal: t(
    '如果记录丢过或在别的主机付的，用 audit repair 补回',
    'If the record was lost, or another host paid it, use audit repair',
  ),
  paidTwice: getItBack,
  payeePaidTwice: getItBack,
  refundedAndPaid: getItBack,
  failedButPaid: t('不要重转或退分；先到银行核实', 'Do not retry or refund it; check at the bank first'),
  payoutCameBack: t('用 transfers failed 登记，再重转或退分', 'Use transfers failed, then retry or refund it'),
  noOutgoingLine: t(
    '是否从别的账户付的？没付则用 transfers failed 登记',
    'Was it paid from another account? If not at all, use transfers failed',
  ),
  noReceipt: t(
    '款是否进了别的账户？没到则扣回，并问经手人',
    'Did it go to another account? If it never came, deduct it and ask whoever approved it',
  ),
  notCredited: t('找到付款人，给其加分或退款', 'Find the payer, and credit or repay them'),
  notCovered: t('导出包含那段时间的对账单，再结一次账', 'Export that time too, and run the close again'),
  unreadLine: t('打开文件，人工核对这一行', 'Open the file, and check that line by hand'),
};

const unread = t('排除原因后再结一次账', 'Remove the cause, and run the close again');

export const withAdvice = (finding: BookFinding): BookFinding =>
  finding.status === 'agrees'
    ? finding
    : { ...finding, todo: advice[finding.check] ?? (finding.status === 'differs' ? seeChanges : unread) };
