// A journal that has lost lines cannot say what was paid. This says where, and mends it from the copies.
import { stampAt } from '../../domain/clock.ts';
import { GuardError } from '../../domain/errors.ts';
import type { Damage, DayLog } from '../../state/journal/day-log.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import type { Change, Plan } from '../write/plan.ts';
import { describeWho, journalOf, whoIs } from './entries.ts';

const firstFew = (items: readonly unknown[]) => `${items.slice(0, 5).join(', ')}${items.length > 5 ? ', …' : ''}`;

export function describeDamage({ path, isMissing, lines, restorable }: Damage): Phrase {
  const [numbers, ids] = [firstFew(lines), firstFew(restorable.map(({ id }) => id))];
  const faults = [
    isMissing && t('文件不见了', 'the file is missing'),
    numbers && t(`第 ${numbers} 行有误`, `line ${numbers} is bad`),
    ids && t(`缺少记录 ${ids}`, `entry ${ids} is missing`),
  ];
  return labelled(path, joined(faults, t('；', '; ')));
}

export function describeDamaged(days: readonly DayLog[]): Phrase | undefined {
  const damaged = days.flatMap(({ damage }) => damage ?? []);
  if (damaged.length === 0) return undefined;
  const lines = [
    t('操作日志已损坏，无法确定哪些已经付过', 'The journal is damaged, so it cannot say what has been paid'),
    ...damaged.map(describeDamage),
    t('请从备份恢复该文件，或执行 lotdesk audit repair', 'Restore the file from a backup, or run lotdesk audit repair'),
  ];
  return joined(lines, '\n');
}

export function refuseIfDamaged(days: readonly DayLog[]): void {
  const cause = describeDamaged(days);
  if (cause) throw new GuardError(cause);
}

const beyondRepair = t(
  '可能有记录无法找回：当天用过的 key 将停用，当天付过什么请到服务器核对',
  'some entries may be gone for good: the keys used that day will be closed, so check its payments on the server',
);

export function repairPlan(session: Session): Plan {
  const journal = journalOf(session);
  const found = journal.namedDays().flatMap((day) => {
    const { damage } = journal.day(day);
    return damage ? [{ day, damage }] : [];
  });
  const changes = found.map(
    ({ day, damage: shown }): Change => ({
      id: day,
      label: describeDamage(shown),
      flags: shown.mayHaveLost ? [beyondRepair] : [],
      send: () =>
        journal.transact((append) => {
          const { damage } = journal.day(day);
          const closedKeys = shown.mayHaveLost || damage?.mayHaveLost ? journal.keysOn(day) : [];
          const by = describeWho(whoIs(session));
          append(day, [...(damage?.restorable ?? []), { type: 'repair', ...stampAt(session.now()), by, closedKeys }]);
          return true;
        }),
    }),
  );
  return {
    action: 'audit.repair',
    title: t('修复操作日志', 'Repair the journal'),
    local: true,
    needsProfileName: found.some(({ damage }) => damage.mayHaveLost),
    messages: { done: t('已修复', 'Repaired') },
    changes,
  };
}
