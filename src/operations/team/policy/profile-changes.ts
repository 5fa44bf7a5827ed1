// A profile's limits and state folder guard money, so a change of them is in the journal of the profile's server.
import { stampAt } from '../../../domain/clock.ts';
import { explain, GuardError } from '../../../domain/errors.ts';
import { newReference } from '../../../domain/reference.ts';
import { dayOf } from '../../../domain/time.ts';
import { whoIs } from '../../../engine/journal/entries.ts';
import { type Account, describeFaults, recordOf, unmovedRecord } from '../../../engine/policy/record.ts';
import { limitNames } from '../../../engine/write/limits.ts';
import { describeEdit } from '../../../engine/write/wording.ts';
import { Journal } from '../../../state/journal/journal.ts';
import type { Profile } from '../../../state/profiles.ts';
import { labelled, t } from '../../../text/phrase.ts';

const guarding = [...limitNames, 'state-dir'];

/** Comes before the change. Under a policy, what cannot be journalled is refused; without one, it is only said. */
export async function journalChange(
  account: Account,
  name: string,
  profile: Profile,
  settings: Profile['settings'] | undefined,
): Promise<void> {
  const changed = guarding.filter((key) => (profile.settings[key] ?? '') !== (settings?.[key] ?? ''));
  if (changed.length === 0) return;
  // Forgetting where the old record is would get round moving it.
  const obstacle = describeFaults(account.policy) ?? (changed.includes('state-dir') && unmovedRecord(account, profile));
  if (obstacle) throw new GuardError(obstacle);
  const now = new Date(Date.now());
  const common = { id: newReference(), ...stampAt(now) };
  const intent = {
    ...common,
    ...whoIs({ profile }),
    run: common.id,
    front: 'command',
    action: settings ? 'profile.set' : 'profile.remove',
    target: name,
    label: t(`配置 ${name}`, `profile ${name}`),
    edits: changed.map((key) =>
      describeEdit({ label: key, from: profile.settings[key] ?? '', to: settings?.[key] ?? '' }),
    ),
    minor: true,
  };
  const folders = [profile, { ...profile, settings: settings ?? profile.settings }].map((each) =>
    recordOf(account, each),
  );
  for (const folder of new Map(folders.map((each) => [each.path, each])).values()) {
    await new Journal(folder)
      .transact((append) =>
        append(dayOf(now), [
          { type: 'intent', ...intent },
          { type: 'outcome', ...common, outcome: 'done', message: t('已修改', 'Changed') },
        ]),
      )
      .catch((error) => {
        if (account.policy.paths.length > 0) throw error;
        account.profiles.warn(
          labelled(t('这次修改没能记入操作日志', 'This change is not in the journal'), explain(error)),
        );
      });
  }
}
