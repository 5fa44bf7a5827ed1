import { withTypedChanges } from '../../api/http/saving.ts';
import { fieldOf } from '../../api/http/wire.ts';
import {
  listPlayOdds,
  listPlays,
  type Play,
  type PlayOdds,
  readPlay,
  savePlay,
  savePlayOdds,
  setPlayField,
} from '../../api/settings/plays.ts';
import { existing, GuardError, InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { pageOf } from '../../domain/paging.ts';
import {
  asFarAsRead,
  describeUnreadable,
  isUnreadable,
  readable,
  type UnreadableRow,
} from '../../domain/unreadable.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { onOff } from '../../engine/declare/fields.ts';
import { fieldEntries, section } from '../../engine/declare/form.ts';
import { defineList } from '../../engine/declare/list.ts';
import { type AnyValues, defineEditor, type SavePart } from '../../engine/edit/editor.ts';
import { joined, t } from '../../text/phrase.ts';
import { byName, merged, rowChanges, rowFields, rowValues } from './field-table.ts';
import { oddsCells, playFields, playName, playNotes, playRules, playSwitches } from './play-fields.ts';

export const playSettingsTitle = t('玩法设置', 'Plays');

interface Stored {
  play: Play;
  odds: [string, PlayOdds][];
  unreadable: UnreadableRow[];
}

const canKick = ({ isKick }: PlayOdds) => isKick !== null && isKick >= -1;

function oddsFields([name, item]: [string, PlayOdds]) {
  const { isKick: _isKick, ...withoutKick } = oddsCells;
  return rowFields(name, ['odds', name], canKick(item) ? oddsCells : withoutKick);
}

const oddsPart: SavePart<Stored, AnyValues> = {
  kind: 'odds',
  label: t('赔率限额', 'odds and quotas'),
  done: t('赔率限额保存成功', 'Odds and quotas saved'),
  takes: (name) => name.startsWith('odds/'),
  // The whole list goes, in case the server replaces it.
  async save({ api }, { odds, unreadable }, changes) {
    if (unreadable.length > 0) throw new GuardError(describeUnreadable(unreadable));
    return savePlayOdds(
      api,
      odds.map(([name, item]) => withTypedChanges(item.wire, rowChanges(['odds', name], changes))),
    );
  },
};

/** The name, the switches and the notes each have a call of their own. */
const singleParts = fieldEntries({ ...playName, ...playSwitches, ...playNotes }).map(
  ([own, { label }]): SavePart<Stored, AnyValues> => ({
    kind: own in playSwitches ? 'switch' : 'text',
    label,
    takes: (name) => name === own,
    save: ({ api }, { play }, changes) => setPlayField(api, play.id, own, changes[own]),
  }),
);

const rulesPart: SavePart<Stored, AnyValues> = {
  kind: 'rules',
  label: t('规则', 'rules'),
  done: t('玩法保存成功', 'Play saved'),
  takes: (name) => name in playRules,
  save: ({ api }, { play }, changes) => savePlay(api, withTypedChanges(play.wire, changes)),
};

export function playEditor(id: Id, name?: string) {
  const title = name ? joined([t('玩法', 'Play'), name]) : t(`玩法 ID ${id}`, `Play ID ${id}`);
  return defineEditor<Stored, AnyValues>({
    action: 'plays.set',
    title,
    id,
    async read({ api }) {
      const [play, odds] = await Promise.all([readPlay(api, id), asFarAsRead(listPlayOdds(api, id))]);
      return {
        play: existing(play, title),
        odds: byName(readable(odds), ({ detail }) => detail),
        unreadable: odds.filter(isUnreadable),
      };
    },
    fields: {
      of: ({ odds }) => ({
        ...playName,
        ...playSwitches,
        ...playNotes,
        ...section(t('赔率设置', 'Odds'), merged(odds.map(oddsFields))),
        ...playRules,
      }),
    },
    values: ({ play, odds }) => ({
      ...Object.fromEntries(Object.keys(playFields).map((key) => [key, fieldOf(play.wire, key)])),
      ...merged(odds.map(([key, item]) => rowValues(['odds', key], { ...item, isKick: item.isKick === 1 }))),
    }),
    check({ max_Minimum: small, min_Maximum: large }, changes) {
      const changed = ['max_Minimum', 'min_Maximum'].find((key) => key in changes);
      if (changed && Number(small) >= Number(large)) {
        throw new InputError(t('极小和极大的范围不能重叠', 'The extreme ranges must not overlap'), changed);
      }
    },
    parts: [oddsPart, rulesPart, ...singleParts],
    instant: Object.keys(playSwitches),
    messages: { failed: t('保存失败，请重试或联系管理员', 'Saving failed; try again or contact an administrator') },
  });
}

export const playRenamer = (id: Id, name?: string) => ({ ...playEditor(id, name), fields: playName });

const column = columnsOf<Play>();

export const playList = defineList({
  title: playSettingsTitle,
  filters: {},
  columns: [
    column.id('id', t('玩法ID', 'Play ID')),
    column.text('name', playName.name.label),
    ...fieldEntries(playSwitches).map(([key, { label }]) => column.choice(key as keyof Play, label, onOff)),
    column.money('quota', t('单期总限额', 'Quota')),
  ],
  fetch: async ({ api }, _filter, page) => pageOf(await asFarAsRead(listPlays(api)), page),
});

const oddsColumn = columnsOf<PlayOdds>();

export const playOddsList = (id: Id) =>
  defineList({
    title: t('赔率设置', 'Odds'),
    filters: {},
    columns: [
      oddsColumn.text('detail', t('投注项', 'Bet')),
      oddsColumn.money('odds', oddsCells.odds.label),
      oddsColumn.money('quota', oddsCells.quota.label),
      oddsColumn.choice('isKick', oddsCells.isKick.label, [], {
        cell: (item) => ({ text: canKick(item) ? (onOff[item.isKick === 1 ? 0 : 1]?.label ?? '') : '—' }),
      }),
    ],
    fetch: async ({ api }, _filter, page) => pageOf(await asFarAsRead(listPlayOdds(api, id)), page),
  });
