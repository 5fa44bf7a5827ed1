import { onceFor } from '../../../domain/once.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import { defineGuard, defineTrait, hit, type Scene, stopWith } from '../../../engine/write/guard.ts';
import { refused } from '../../../engine/write/plan.ts';
import { repairs } from '../../../state/record/repairs.ts';
import { claimedPlaces } from '../../../state/record/runs.ts';
import { t } from '../../../text/phrase.ts';

/** It settles, releases or speaks for a withdrawal that this run has listed. */
export const listedIn = defineTrait<{ id: string; run: string }>();

export const noLongerClaimed = t('刚被别人结清或退回', 'Somebody has just settled or released it');

const claimed = onceFor(
  ({ session }: Scene) =>
    new Set(claimedPlaces(recordOf(session)).map(({ run, member }) => `${member.id} ${run.name}`)),
);

export const leftItsRun = defineGuard({
  code: 'leftRun',
  passedBy: 'nobody',
  stops: 'settling or releasing a transfer',
  when: 'A colleague has just settled or released it.',
  appliesTo: listedIn.of,
  check: ({ id, run }, _facts, scene) =>
    claimed(scene).has(`${id} ${run}`) ? undefined : stopWith(refused(noLongerClaimed)),
});

export const onLostList = defineGuard({
  code: 'repeat',
  passedBy: 'accept',
  stops: 'listing a withdrawal',
  when: 'It was placed before the record was last repaired, and so may be on a list that was lost.',
  stopsRequest: true,
  appliesTo: (change, { plan }) => plan.action === 'orders.run' && change,
  check({ since }, _facts, { session }) {
    const repair = repairs.last(recordOf(session));
    return repair && Number(since) <= Date.parse(repair.time) + 999
      ? hit(
          t(
            '下单在记录修复之前，可能已在丢失的转账名单上',
            'It was placed before the record was repaired, and may be on a list that was lost',
          ),
        )
      : undefined;
  },
});
