// What keeps a profile from writing at all.
import { readOnlyNotice } from '../../../domain/errors.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import { describeFaults, folderOf, otherServer, unmovedRecord } from '../../../engine/record/place.ts';
import { defineRunGuard } from '../../../engine/write/guard.ts';
import { digestOf } from '../../../state/record/folder.ts';
import { closedKeys } from '../../../state/record/journal.ts';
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

export const policy = defineRunGuard({
  code: 'policy',
  passedBy: 'nobody',
  stops: 'any change',
  when: 'The [policy](policy.md) has a fault, names another server, or has moved the record.',
  checkAll(_changes, { session, plan }) {
    const { options, name, profile, api } = session;
    return (
      describeFaults(options.policy) ||
      (folderOf(options, profile).path !== recordOf(session).folder.path && hasMoved) ||
      otherServer(options.policy, name, { ...profile, tokens: api.options.tokens.current() }) ||
      (!plan.mendsRecord && unmovedRecord(options, profile))
    );
  },
});

export const lostRecord = defineRunGuard({
  code: 'record',
  passedBy: 'nobody',
  stops: 'any change',
  when: 'The [record](record.md) is missing, replaced, older or damaged.',
  checkAll(_changes, { session, plan, stage }) {
    const record = recordOf(session);
    record.isTold ||= Boolean(plan.mendsRecord);
    return !plan.mendsRecord && record.toldWarning(stage === 'review');
  },
});

export const closedKey = defineRunGuard({
  code: 'record',
  passedBy: 'nobody',
  stops: 'payments with `--key`',
  when: 'The [upgrade](record.md#upgrading-from-01) could not read what was paid under this key.',
  checkAll([first], { session, front }) {
    const key = front.key ?? first?.answers?.key;
    const [lost] = key ? closedKeys.where(recordOf(session), 'digest = ?', digestOf(key)) : [];
    return (
      lost &&
      t(
        `key ${key} 在 ${lost.day} 的记录已丢失，不能再用。请到服务器核对，把未付的行换一个新 key 再付`,
        `The record of the key ${key} on ${lost.day} was lost, so it is closed. Check the server, and pay what is left under a new key`,
      )
    );
  },
});
