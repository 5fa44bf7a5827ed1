import { onceFor } from '../../../domain/once.ts';
import { journalOf } from '../../../engine/journal/entries.ts';
import { defineGuard, defineTrait, type Scene, stopWith } from '../../../engine/write/guard.ts';
import { refused } from '../../../engine/write/plan.ts';
import { claimedMembers } from '../../../state/journal/runs.ts';
import { t } from '../../../text/phrase.ts';

/** It settles, releases or speaks for a withdrawal that this run has listed. */
export const listedIn = defineTrait<{ id: string; run: string }>();

export const noLongerClaimed = t('刚被别人结清或退回', 'Somebody has just settled or released it');

const claimed = onceFor(({ session }: Scene) => claimedMembers(journalOf(session)));

export const leftItsRun = defineGuard({
  code: 'leftRun',
  passedBy: 'nobody',
  stops: 'settling or releasing a transfer',
  when: 'A colleague has just settled or released it.',
  appliesTo: listedIn.of,
  check: ({ id, run }, _facts, scene) =>
    claimed(scene).get(id)?.run.name === run ? undefined : stopWith(refused(noLongerClaimed)),
});
