// What keeps a profile from writing at all.
import { readOnlyNotice } from '../../../domain/errors.ts';
import { describeDamaged } from '../../../engine/journal/damage.ts';
import { journalOf } from '../../../engine/journal/entries.ts';
import { describeFaults, otherServer, recordOf, unmovedRecord } from '../../../engine/policy/record.ts';
import { defineRunGuard } from '../../../engine/write/guard.ts';
import { limitsFor } from '../../../engine/write/limits.ts';
import { digestOf } from '../../../state/journal/folder.ts';
import { t } from '../../../text/phrase.ts';

export const readOnly = defineRunGuard({
  code: 'readOnly',
  passedBy: 'nobody',
  stops: 'any change',
  when: '`--read-only` is given, or the profile has it.',
  checkAll: (_changes, { session, front }) => session.readOnly && !front.dryRun && readOnlyNotice,
});

const hasMoved = t(
  '管理规则换了记录的目录；请重新启动 lotdesk',
  "The policy has moved the team's folder; start lotdesk again",
);

/** They mend or move the record, so an old one that is still elsewhere does not stop them. */
const mending = ['audit.repair', 'policy.migrate'];

export const policy = defineRunGuard({
  code: 'policy',
  passedBy: 'nobody',
  stops: 'any change',
  when: 'The [policy](policy.md) has a fault, names another server, or has moved the record.',
  checkAll(_changes, { session, plan }) {
    const { options, name, profile, api } = session;
    return (
      describeFaults(options.policy) ||
      (recordOf(options, profile).path !== journalOf(session).folder.path && hasMoved) ||
      otherServer(options.policy, name, { ...profile, tokens: api.options.tokens.current() }) ||
      (!mending.includes(plan.action) && unmovedRecord(options, profile))
    );
  },
});

/** The server itself keeps an order from being settled twice. Payments and the day's total rest on the journal alone. */
export const damagedRecord = defineRunGuard({
  code: 'record',
  passedBy: 'nobody',
  stops: 'payments, requests, a daily limit',
  when: 'The journal is [damaged](team.md#a-damaged-journal), or the past of its key was lost.',
  checkAll([first], { session, plan, front, record }) {
    const key = front.key ?? first?.answers?.key;
    if (!key) {
      const restsOnIt =
        first?.probe?.kind === 'payment' || first?.answers || limitsFor(session, plan, front.limits).maxDaily;
      return restsOnIt && describeDamaged(record.days);
    }
    const days = journalOf(session).daysOfKey(key);
    const lost = days.find(({ closedKeys }) => closedKeys.has(digestOf(key)));
    return (
      describeDamaged(days) ??
      (lost &&
        t(
          `key ${key} 在 ${lost.day} 的记录已丢失，不能再用。请到服务器核对，把未付的行换一个新 key 再付`,
          `The record of the key ${key} on ${lost.day} was lost, so it is closed. Check the server, and pay what is left under a new key`,
        ))
    );
  },
});
