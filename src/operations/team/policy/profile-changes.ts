// A profile's limits and state folder guard money, so a change of them is in the journal of the profile's server.
import { explain, GuardError } from '../../../domain/errors.ts';
import { journalAsDone } from '../../../engine/record/entries.ts';
import { KnownRecord } from '../../../engine/record/known.ts';
import { describeFaults, type OsAccount, unmovedRecord } from '../../../engine/record/place.ts';
import { limitNames } from '../../../engine/write/limits.ts';
import { describeEdit } from '../../../engine/write/wording.ts';
import type { Profile } from '../../../state/profiles.ts';
import { labelled, t } from '../../../text/phrase.ts';

const guarding = [...limitNames, 'state-dir'];

/** Comes before the change. Under a policy, what cannot be journalled is refused; without one, it is only said. */
export async function journalChange(
  account: OsAccount,
  name: string,
  profile: Profile,
  settings: Profile['settings'] | undefined,
): Promise<void> {
  const changed = guarding.filter((key) => (profile.settings[key] ?? '') !== (settings?.[key] ?? ''));
  if (changed.length === 0) return;
  // Forgetting where the old record is would get round moving it.
  const obstacle = describeFaults(account.policy) ?? (changed.includes('state-dir') && unmovedRecord(account, profile));
  if (obstacle) throw new GuardError(obstacle);
  const details = {
    action: settings ? 'profile.set' : 'profile.remove',
    target: name,
    label: t(`配置 ${name}`, `profile ${name}`),
    edits: changed.map((key) =>
      describeEdit({ label: key, from: profile.settings[key] ?? '', to: settings?.[key] ?? '' }),
    ),
  };
  // A record is not begun in the folder that is being left, only to be moved.
  const before = new KnownRecord(account, name, profile);
  const record = before.exists || !settings ? before : new KnownRecord(account, name, { ...profile, settings });
  try {
    const by = { profile, now: new Date(Date.now()) };
    await record.transact(() => journalAsDone(record.journal, by, details, t('已修改', 'Changed')));
    // A new profile has no past in this folder, and is free to choose another.
    if (record === before && profile.seen !== null) record.remember();
  } catch (error) {
    if (account.policy.paths.length > 0) throw error;
    account.profiles.warn(labelled(t('这次修改没能记入操作日志', 'This change is not in the journal'), explain(error)));
  } finally {
    record.close();
  }
}
