// Who may approve a request: a second person, and not just a second sign-in.
import { elapsedSince } from '../../../domain/clock.ts';
import { dayMs, shortTime } from '../../../domain/time.ts';
import type { Entry } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { defineRunGuard } from '../../../engine/write/guard.ts';
import { History } from '../../../engine/write/history.ts';
import { mayCount } from '../../../state/record/entry.ts';
import { type ApprovalRequest, requestActions } from '../../../state/record/requests.ts';
import { type Phrase, t } from '../../../text/phrase.ts';

/** A sign-in is known by its name, which can be changed, and by the server's id, which is not always given. */
const marksOf = (name: string | undefined, ...ids: (string | null | undefined)[]): string[] => [
  ...(name ? [`name ${name.normalize('NFKC').trim().toLowerCase()}`] : []),
  ...ids.flatMap((id) => (id ? [`id ${id}`] : [])),
];

/**
 * The sign-ins that the requester has made or given a password in the last day, and those that these have in turn.
 * Each has the entry that shows it; the requester's own has none.
 */
function inHandsOf(
  { operator, asks }: ApprovalRequest,
  session: Session,
  history: History,
): Map<string, Entry | undefined> {
  const held = new Map<string, Entry | undefined>(marksOf(operator, asks.operatorId).map((mark) => [mark, undefined]));
  const isRecent = (entry: Entry) => mayCount(entry) && elapsedSince(entry, session.now()) < dayMs;
  for (const entry of history.entriesFor(undefined).filter(isRecent)) {
    const take = (marks: string[], by: Entry | undefined) => {
      for (const mark of marks) if (!held.has(mark)) held.set(mark, by);
    };
    if (entry.signIn && marksOf(entry.operator, ...(entry.alsoKnownAs ?? [])).some((mark) => held.has(mark)))
      take(marksOf(entry.signIn, entry.target), entry);
    const renamed = entry.action === 'admins.set' && entry.undo?.fields.find(({ name }) => name === 'loginName');
    const [was = ''] = renamed ? marksOf(renamed.from) : [];
    if (renamed && held.has(was)) take(marksOf(renamed.to, entry.target), held.get(was));
  }
  return held;
}

export function whyNotApprove(
  request: ApprovalRequest,
  session: Session,
  history = new History(session),
): Phrase | undefined {
  if (request.state !== 'waiting') return undefined;
  const { profile, operator, options } = session;
  const [held, own] = [inHandsOf(request, session, history), marksOf(profile.username, operator.get()?.userID)];
  const shown = own.filter((mark) => held.has(mark)).map((mark) => held.get(mark));
  if (shown.includes(undefined)) return t('不能批准自己的申请', 'Nobody approves their own request');
  const [entry] = shown;
  if (entry) {
    const when = shortTime(new Date(entry.time));
    return t(
      `${entry.operator} 在 ${when} 创建了账号 ${profile.username} 或改过它的密码，一天之内它不能批准 ${request.operator} 的申请`,
      `${entry.operator} created the sign-in ${profile.username} or set its password at ${when}, so for a day it cannot approve a request of ${request.operator}`,
    );
  }
  const rule = options.policy.all('approvers').find(({ value }) => !value.some((name) => marksOf(name)[0] === own[0]));
  return (
    rule &&
    t(
      `管理规则（${rule.file}）只允许 ${rule.value.join('、')} 批准申请`,
      `The policy (${rule.file}) lets only ${rule.value.join(', ')} approve a request`,
    )
  );
}

export const approver = defineRunGuard({
  code: 'approver',
  passedBy: 'nobody',
  stops: 'approving a request',
  when: 'The sign-in is not one that [may approve it](policy.md#who-may-approve).',
  checkAll: ([first], { plan, session, history }) =>
    first?.answers && plan.action !== requestActions.reject && whyNotApprove(first.answers, session, history),
});
