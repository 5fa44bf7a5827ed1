import { userState } from '../../../api/players/users.ts';
import type { Id } from '../../../domain/ids.ts';
import type { Money } from '../../../domain/money.ts';
import { columnsOf } from '../../../engine/declare/columns.ts';
import { playerFilter } from '../../../engine/declare/fields.ts';
import { computed, defineList } from '../../../engine/declare/list.ts';
import { option } from '../../../engine/declare/options.ts';
import type { Session } from '../../../engine/session.ts';
import { type Period, periods } from '../../../state/record/tables.ts';
import { en, t } from '../../../text/phrase.ts';
import { pendingWatch } from '../../money/pending.ts';
import { findPlayers } from '../lookup.ts';
import { addNote } from '../notes.ts';
import { type Cap, cappedPlayers, capsOf, describeCaps, periodTerms } from './caps.ts';
import { excludePlayer } from './exclude.ts';
import { allExclusions, type Exclusion } from './exclusions.ts';
import { limitPlayer } from './set-caps.ts';

export interface ProtectedPlayer extends Record<Period, Money | null> {
  id: Id;
  name: string;
  state: 'excluded' | 'ended' | 'banLifted' | 'limited';
  until: Date | null;
  reason: string | null;
  operator: string | null;
  /** An excluded player's balance. */
  toReturn: Money | null;
  limits: string;
  caps: Cap[];
  exclusion: Exclusion | undefined;
}

export async function protectedPlayers(session: Session, user?: Id): Promise<ProtectedPlayer[]> {
  const exclusions = new Map(allExclusions(session).map((each) => [each.userId, each]));
  const ids = [...new Set([...exclusions.keys(), ...cappedPlayers(session)])].filter((id) => !user || id === user);
  const players = await findPlayers(session, ids);
  return ids.flatMap((id): ProtectedPlayer[] => {
    const [player, exclusion, caps] = [players.get(id), exclusions.get(id), capsOf(session, id)];
    if (!exclusion && caps.length === 0) return [];
    const isOut = !player || player.state === userState.banned;
    const capOf = (period: Period) => caps.find((cap) => cap.period === period)?.amount ?? null;
    const { until = null, reason = null, operator = null } = exclusion ?? {};
    return [
      {
        ...{ id, until, reason, operator, caps, exclusion },
        name: player?.name ?? '',
        state: exclusion ? (isOut ? (exclusion.hasEnded ? 'ended' : 'excluded') : 'banLifted') : 'limited',
        toReturn: (exclusion && player?.balance) ?? null,
        ...{ daily: capOf('daily'), weekly: capOf('weekly'), monthly: capOf('monthly') },
        limits: en(describeCaps(caps)),
      },
    ];
  });
}

const states = [
  option('excluded', 'excluded', t('排除中', 'excluded'), 'warn'),
  option('ended', 'ended', t('已到期，未恢复', 'ended, not restored'), 'info'),
  option('banLifted', 'banLifted', t('排除中却未封号', 'excluded but not banned'), 'bad'),
  option('limited', 'limited', t('有限额', 'limited')),
];

const column = columnsOf<ProtectedPlayer>();

export const protectedList = defineList({
  title: t('排除与限额', 'Exclusions and limits'),
  filters: { user: playerFilter() },
  columns: [
    column.id('id', t('玩家ID', 'Player'), { rank: 9 }),
    column.text('name', t('昵称', 'Nickname'), { rank: 5 }),
    column.choice('state', t('状态', 'State'), states, { rank: 9 }),
    column.day('until', t('到期日', 'Until'), { rank: 8 }),
    column.money('toReturn', t('应退余额', 'To return'), { rank: 7 }),
    column.text('limits', t('上分限额', 'Top-up limits'), {
      rank: 8,
      cell: ({ caps }) => ({ text: describeCaps(caps) }),
    }),
    ...periods.map((period) => column.money(period, periodTerms[period].label, { only: 'detail' })),
    column.text('reason', t('原因', 'Reason'), { rank: 4 }),
    column.text('operator', t('经办人', 'By'), { rank: 2 }),
  ],
  fetch: computed((session, { user }: { user: Id | undefined }) => protectedPlayers(session, user)),
  id: ({ id }) => id,
  player: ({ id }) => id,
  actions: [excludePlayer, limitPlayer, addNote],
  cue: (session) => pendingWatch(session).record,
});
