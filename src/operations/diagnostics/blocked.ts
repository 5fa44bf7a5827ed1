import { onceFor } from '../../domain/once.ts';
import { defineRunGuard } from '../../engine/write/guard.ts';
import type { Plan } from '../../engine/write/plan.ts';
import { describeBlock, kindOf, standingOf } from '../../engine/write/proof.ts';

const kindsIn = onceFor((plan: Plan) => [...new Set(plan.changes.flatMap((change) => kindOf(change, plan) ?? []))]);

export const blockedKind = defineRunGuard({
  code: 'blocked',
  passedBy: 'nobody',
  stops: 'any change of that kind',
  when: 'The server [misread the first change of this kind](diagnostics.md#blocked-kinds), or `doctor` found that it would.',
  checkAll(_changes, { session, plan }) {
    const block = kindsIn(plan)
      .map((kind) => standingOf(session, kind))
      .find((standing) => standing?.blocked);
    return block && describeBlock(block.kind, block.blocked);
  },
});
