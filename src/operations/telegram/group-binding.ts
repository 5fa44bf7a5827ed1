// What a group is used for, its game, and whether it is open: the rules tie the three together.

import { bindLottery, bindUse, type Group, groupStatus, groupUse } from '../../api/telegram/groups.ts';
import { InputError, theRow } from '../../domain/errors.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { choiceCell } from '../../engine/declare/columns.ts';
import { type Field, field, namedOrNone } from '../../engine/declare/fields.ts';
import { fixedOptionsOnly, loadOptions, option } from '../../engine/declare/options.ts';
import { type Verb, verb } from '../../engine/declare/verb.ts';
import { defineEditor, textOf } from '../../engine/edit/editor.ts';
import { planEdit } from '../../engine/edit/save.ts';
import { doneMessages } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { refused, skipped, type Verdict } from '../../engine/write/plan.ts';
import { changeGroupStatus } from '../../hub/telegram.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { groupGames } from '../settings/names.ts';
import { aboutGroup, findGroup } from './lookup.ts';

export const groupUses = [
  option(groupUse.betting, 'betting', t('投注群', 'betting')),
  option(groupUse.upDown, 'up-down', t('上下分群', 'up/down')),
  option(groupUse.both, 'both', t('投注+上下分', 'both')),
];

export const groupStatuses = [
  option(groupStatus.closed, 'closed', t('未开盘', 'closed'), 'muted'),
  option(groupStatus.open, 'open', t('开盘', 'open'), 'good'),
  option(groupStatus.closing, 'closing', t('关盘', 'closing'), 'warn'),
];

export const statusLabel = t('状态', 'State');
export const purposeField = field.choice<number>(t('群用途', 'Used for'), groupUses, { flag: 'type', initial: '' });
export const gameField = namedOrNone(t('游戏', 'Game'), groupGames, parseId, {
  hint: t('未绑定', 'none'),
  flag: 'lottery',
});

const isOpen = ({ TelGpStatus }: Group) => TelGpStatus === groupStatus.open;
const lockedWhileOpen = t('开盘中不能换绑游戏，请先关盘', 'The game cannot be rebound while the group is open');
const needsGame = t('投注群须先绑定游戏才能开盘', 'A betting group needs a game before it is open');

export function whyNotRebind(group: Group): Phrase | undefined {
  if (isOpen(group)) return lockedWhileOpen;
  return group.TelGpSetType === groupUse.upDown ? t('上下分群不绑定游戏', 'An up/down group has no game') : undefined;
}

function whyNotUse(group: Group, use: number): Phrase | undefined {
  if (!isOpen(group)) return undefined;
  if (use === groupUse.upDown) return group.TelGpLotteryid ? lockedWhileOpen : undefined;
  return group.TelGpLotteryid ? undefined : needsGame;
}

/** The rule is part of the field, so that it is applied again to the fresh record just before sending. */
const guarded = <T>(inner: Field<T>, whyNot: (value: T) => Phrase | undefined): Field<T> => ({
  ...inner,
  parse(text, now) {
    const value = inner.parse(text, now);
    const reason = whyNot(value);
    if (reason) throw new InputError(reason);
    return value;
  },
});

const gameOf = (group: Group) => guarded(gameField, (id) => (id || isOpen(group) ? whyNotRebind(group) : undefined));

const saveGame = ({ api }: Session, fresh: Group, { TelGpLotteryid = '' }: { TelGpLotteryid?: Id }) =>
  bindLottery(api, fresh, TelGpLotteryid);

export const groupGameEditor = (group: Group) =>
  defineEditor<Group, { TelGpLotteryid: Id }>({
    action: 'groups.bind',
    ...aboutGroup(group),
    fields: { of: (stored) => ({ TelGpLotteryid: gameOf(stored) }) },
    save: saveGame,
    messages: doneMessages,
  });

export const purposeEditor = (group: Group) =>
  defineEditor<Group, { TelGpSetType: number; TelGpLotteryid: Id }>({
    action: 'groups.set-type',
    ...aboutGroup(group),
    fields: {
      of: (stored) => ({
        TelGpSetType: guarded(purposeField, (use) => whyNotUse(stored, use)),
        TelGpLotteryid: gameOf(stored),
      }),
    },
    parts: [
      {
        takes: (name) => name === 'TelGpSetType',
        save: ({ api }, fresh, { TelGpSetType = 0 }) => bindUse(api, fresh, TelGpSetType),
      },
      { kind: 'game', save: saveGame },
    ],
    messages: doneMessages,
  });

const setUseLabel = t('设置类型', 'Set type');

export const setGroupUse = defineAction<Group, { TelGpSetType: number }>({
  label: t('类型', 'Type'),
  key: 't',
  verb: verb('set-type <id>', t('设置群的用途', 'Say what a group is used for'), '-1001004 --type betting'),
  on: 'row',
  form: { title: setUseLabel, fields: { TelGpSetType: purposeField } },
  draft: ({ TelGpSetType }) => ({ TelGpSetType: textOf(purposeField, TelGpSetType) }),
  plan(session, rows, { TelGpSetType }) {
    const typed = { TelGpSetType: textOf(purposeField, TelGpSetType) };
    const unbinding = TelGpSetType === groupUse.upDown && { TelGpLotteryid: '' };
    return planEdit(session, purposeEditor(theRow(rows)), { ...typed, ...unbinding });
  },
});

function stopsOpening(group: Group): Verdict | undefined {
  if (isOpen(group)) return skipped(t('当前群已开盘', 'The group is already open'));
  if (!group.TelGpSetType) return refused(t('请先设置群的类型', "Set the group's type first"));
  return group.TelGpSetType === groupUse.upDown || group.TelGpLotteryid ? undefined : refused(needsGame);
}

const stopsClosing = (group: Group) =>
  isOpen(group) ? undefined : skipped(t('当前群已关盘', 'The group is already closed'));

const statusText = (status: number) => choiceCell(status, groupStatuses, fixedOptionsOnly).text;

interface StatusChange {
  action: string;
  verb: Verb;
  label: Phrase;
  key: string;
  status: number;
  warning: Phrase;
  stops(group: Group): Verdict | undefined;
}

const statusAction = ({ action, status, warning, stops, ...declared }: StatusChange) =>
  defineAction<Group>({
    ...declared,
    on: 'row',
    unavailable: (group) => stops(group)?.message,
    async plan(session, rows) {
      const { id, title, read } = aboutGroup(theRow(rows));
      const [group, optionsOf] = await Promise.all([read(session), loadOptions(session, [groupGames])]);
      const game = group.TelGpLotteryid && choiceCell(group.TelGpLotteryid, groupGames, optionsOf).text;
      const decided = stops(group);
      const opens = status === groupStatus.open;
      const change = {
        id,
        label: joined([title, game], ' · '),
        edits: decided ? [] : [{ label: statusLabel, from: statusText(group.TelGpStatus), to: statusText(status) }],
        decided,
        async recheck() {
          const fresh = await findGroup(session, id);
          const isSame = fresh.TelGpLotteryid === group.TelGpLotteryid && fresh.TelGpSetType === group.TelGpSetType;
          const moved = t('未发送：群的类型或游戏刚被他人修改', 'Not sent: someone has just changed its type or game');
          return stops(fresh) ?? (isSame ? undefined : refused(moved));
        },
        send: () => changeGroupStatus(session.manageHub, group, status),
        readBack: async () => (isOpen(await findGroup(session, id)) === opens ? 'applied' : 'absent'),
      } as const;
      // A server may show a group as open until its round settles, so only an opening must be there at once.
      return { action, title: joined([declared.label, warning], ' · '), changes: [change], alwaysReadBack: opens };
    },
  });

export const openGroup = statusAction({
  action: 'groups.open',
  verb: verb('open <id>', t('给群开盘，开始接受投注', 'Open a group for bets'), '-1001002'),
  label: t('开盘', 'Open'),
  key: 'o',
  status: groupStatus.open,
  warning: t('开盘后不能再换绑游戏', 'its game can then no longer be rebound'),
  stops: stopsOpening,
});

export const closeGroup = statusAction({
  action: 'groups.close',
  verb: verb('close <id>', t('本期结算后关盘', 'Close a group after this round'), '-1001001'),
  label: t('关盘', 'Close'),
  key: 'c',
  status: groupStatus.closing,
  warning: t('本期结算后生效', 'once the current round has settled'),
  stops: stopsClosing,
});
