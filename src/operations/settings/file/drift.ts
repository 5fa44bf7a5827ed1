// An export says what the server had. Applying it must not put that back over what has happened since.
import { defineGuard, defineTrait, hit } from '../../../engine/write/guard.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';

/** Tells what has changed under a request since its export, by the latest re-read and the record as it is now. */
export const fromExport = defineTrait<() => Phrase[]>();

export const drift = defineGuard({
  code: 'drift',
  label: t('导出后的改动', 'changes since the export'),
  passedBy: 'accept',
  stops: '`settings apply`',
  when: 'Someone has [changed the field since the export](settings.md#drift).',
  appliesTo: fromExport.of,
  check(findDrift) {
    const found = findDrift();
    return found.length > 0 ? hit(joined(found, t('；', '; '))) : undefined;
  },
});
