// Everything that can stop a change, the strongest first. The review runs this list, and the claim runs it again.
import { slip } from '../../engine/edit/slips.ts';
import type { Guard } from '../../engine/write/guard.ts';
import { blockedKind } from '../diagnostics/blocked.ts';
import { doubt, noReceipt, onHold, repeat, warning } from '../money/guards.ts';
import { keySpent, likeOnServer, paidOnServer, sameBatch } from '../money/keys.ts';
import { maxAmount, maxCount, maxDailyTotal, maxTotal, policyAmount, policyTotals } from '../money/limits.ts';
import {
  balance,
  nameMismatch,
  newPayee,
  newPlayer,
  noPayee,
  sharedAccount,
  twin,
  unboundPayee,
} from '../money/orders/checks.ts';
import { lineSpent } from '../money/statements/spent.ts';
import { likeRefund, refundedOnServer, transferState } from '../money/transfers/standing.ts';
import { harm, standing } from '../players/guards.ts';
import { bonusLimit, excluded, exclusionStands, topUpLimit } from '../players/protection/guards.ts';
import { drift } from '../settings/file/drift.ts';
import { closedKey, lostRecord, policy, readOnly } from './policy/guards.ts';
import { approver } from './requests/approver.ts';
import { earlierRequest, secondApproval } from './requests/guards.ts';

export const guards: readonly Guard[] = [
  // On the whole plan, before anything is read.
  readOnly,
  policy,
  lostRecord,
  closedKey,
  blockedKind,
  exclusionStands,
  approver,
  noReceipt,

  // On each item. A key comes first: what it has paid needs nothing, whatever else holds by now.
  keySpent,
  transferState,
  paidOnServer,
  refundedOnServer,
  doubt,
  earlierRequest,
  onHold,
  policyAmount,
  lineSpent,
  excluded,
  maxAmount,
  topUpLimit,
  secondApproval,

  balance,
  noPayee,
  unboundPayee,
  nameMismatch,
  standing,
  harm,
  bonusLimit,
  slip,
  drift,
  repeat,
  likeOnServer,
  likeRefund,

  newPayee,
  newPlayer,
  twin,
  sharedAccount,
  warning,

  // On what would leave.
  sameBatch,
  policyTotals,
  maxCount,
  maxTotal,
  maxDailyTotal,
];
