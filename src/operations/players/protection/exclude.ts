// Keeping a player out, and letting them back in.
import { saveUserState, type User, userState } from '../../../api/players/users.ts';
import { ExpectedError, InputError, theRow } from '../../../domain/errors.ts';
import { parseLastDay } from '../../../domain/ranges.ts';
import { addDays, type Day, dayOf, endOfDay, isoTime } from '../../../domain/time.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { type Field, field, present } from '../../../engine/declare/fields.ts';
import { verb } from '../../../engine/declare/verb.ts';
import { slips } from '../../../engine/edit/slips.ts';
import type { Session } from '../../../engine/session.ts';
import { withTrait } from '../../../engine/write/guard.ts';
import { type Change, type Plan, skipped } from '../../../engine/write/plan.ts';
import { joined, joinedIfAny, labelled, t } from '../../../text/phrase.ts';
import { findUser } from '../lookup.ts';
import { describeOrder, pendingOrdersOf } from '../orders.ts';
import { describeExclusion, exclusionOf, recordExclusion } from './exclusions.ts';
import { banChange } from './guards.ts';
import { membershipOff, membershipOn } from './membership.ts';

export type NamedPlayer = Pick<User, 'id' | 'name'>;

async function whatRemains(session: Session, { id, balance }: User): Promise<Pick<Plan, 'notes' | 'facts'>> {
  const orders = await pendingOrdersOf(session, id).catch(() => undefined);
  const listed = orders?.map((order) => joined([describeOrder(order), `#${order.id}`]));
  const pending = listed && (joinedIfAny(listed, t('，', ', ')) ?? t('无', 'none'));
  const notes = [
    labelled(t('应退还的余额', 'Balance to be returned'), balance?.format() ?? '?'),
    labelled(
      t('待处理订单（下分照付，上分的款应退还）', 'Pending orders (pay the withdrawals, return the top-ups)'),
      pending ?? t('未能读取', 'could not be read'),
    ),
  ];
  const pendingOrders = orders?.map((order) => ({ id: order.id, inOrOut: order.inOrOut, balance: order.balance }));
  return { notes, facts: { toReturn: balance, pendingOrders: pendingOrders ?? null } };
}

const notBanned = t(
  '排除已记下，但封号没有成功，请再执行一次',
  'The exclusion is recorded, but the ban failed; run this again',
);

const until: Field<Day> = {
  label: t('到哪天', 'Until'),
  kind: 'text',
  hint: t('含当天：2027-06-30，或 30天、6个月、1年', 'the last day, as 2027-06-30; or 30 days, 6 months, 1 year'),
  parse: (text, now) => parseLastDay(present(text, t('请输入到期日', 'Give the last day')), now),
};

const title = t('自我排除', 'Self-exclude');

const usualLongestDays = 5 * 366;

export const excludePlayer = defineAction<NamedPlayer, { until: Day; reason: string }>({
  label: title,
  key: 'X',
  verb: verb(
    'exclude <id>',
    t(
      '应玩家要求封号到某天；此前不能加分、解封或缩短',
      'Ban a player at their own request until a day; before that nothing is credited, and it cannot be lifted or shortened',
    ),
    '10001 --until 6个月 --reason 本人要求',
  ),
  on: 'row',
  about: ({ id, name }) => `${id} ${name}`,
  form: {
    title,
    fields: {
      until,
      reason: field.text(t('原因', 'Reason'), { required: t('请输入原因', 'Give the reason'), maxLength: 200 }),
    },
  },
  async plan(session, rows, { until: day, reason }) {
    const player = await findUser(session, theRow(rows).id);
    const { id: userId, name: nickname } = player;
    const [today, end] = [dayOf(session.now()), endOfDay(day)];
    if (day < today) throw new InputError(t(`${day} 已经过去`, `${day} has passed`), 'until');
    const standing = exclusionOf(session, userId);
    const [isRecorded, isBanned] = [Number(standing?.until) === +end, player.state === userState.banned];
    let isDown = false;
    const change: Change = {
      id: userId,
      userId,
      nickname,
      reason,
      label: title,
      edits: [
        {
          label: t('到期日（不能缩短）', 'Last day (cannot be shortened)'),
          from: standing ? dayOf(standing.until) : '',
          to: day,
        },
      ],
      traits: [
        banChange({ players: [userId], to: end }),
        slips(
          day > addDays(today, usualLongestDays)
            ? [{ text: t('超过五年', 'over five years'), figure: day, onlyAsks: true }]
            : [],
        ),
      ],
      decided: isRecorded && isBanned ? skipped(t('已是如此', 'Already so')) : undefined,
      // The record comes first: it protects the player even if the server cannot be reached.
      async send() {
        if (!isRecorded && !isDown)
          await recordExclusion(session, { userId, until: isoTime(end), reason, wasBanned: isBanned });
        isDown = true;
        return saveUserState(session.api, userId, userState.banned).catch((error) => {
          throw error instanceof ExpectedError
            ? Object.assign(error, { text: labelled(notBanned, error.text) })
            : error;
        });
      },
      readBack: async () => ((await findUser(session, userId)).state === userState.banned ? 'ours' : 'absent'),
    };
    const [{ notes = [], facts }, membership] = await Promise.all([
      whatRemains(session, player),
      membershipOff(session, userId),
    ]);
    return {
      action: 'users.exclude',
      title: t('自我排除：封号，到期前不能解除', 'Self-exclude: a ban that cannot be lifted before its end'),
      changes: [change, ...membership.changes],
      alwaysReadBack: true,
      notes: [...notes, ...membership.notes],
      facts,
      messages: { done: t('已排除并封号', 'Excluded and banned'), failed: notBanned, unchanged: notBanned },
    };
  },
});

/** A change of a player's state: refused during an exclusion, and the end of one that has run out. */
export function mindingExclusion(session: Session, plan: Plan, { id: userId, name }: NamedPlayer, state: number): Plan {
  if (state === userState.banned) return plan;
  const lifting = banChange({ players: [userId], to: state === userState.normal ? 'normal' : 'other' });
  const standing = state === userState.normal && exclusionOf(session, userId);
  if (!standing) return { ...plan, changes: plan.changes.map((change) => withTrait(change, lifting)) };
  const end = () => recordExclusion(session, { userId, until: null, reason: '' });
  const change: Change = {
    id: userId,
    userId,
    nickname: name,
    label: t('结束自我排除', 'End the self-exclusion'),
    flags: [
      describeExclusion(standing),
      ...(standing.wasBanned ? [t('排除之前就已封号', 'the player was banned before it')] : []),
    ],
    traits: [lifting],
    send: () => saveUserState(session.api, userId, userState.normal),
    async readBack() {
      if ((await findUser(session, userId)).state !== userState.normal) return 'absent';
      return end().then(() => 'ours');
    },
  };
  return { ...plan, action: 'users.restore', inOrder: true, changes: [change, ...membershipOn(session, standing)] };
}
