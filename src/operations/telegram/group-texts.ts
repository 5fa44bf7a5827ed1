// What is said in a group: game texts, the automatic message and the greeting.

import {
  bindCheckMessages,
  bindGameTexts,
  bindTalkType,
  bindUpDownGroup,
  gameTextNames,
  readAutoMessage,
  readJoinMessage,
  saveAutoMessage,
  saveJoinMessage,
} from '../../api/telegram/groups.ts';
import { InputError } from '../../domain/errors.ts';
import { field, namedOrNone } from '../../engine/declare/fields.ts';
import { section } from '../../engine/declare/form.ts';
import { defineEditor } from '../../engine/edit/editor.ts';
import { operatorId } from '../../engine/session.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { aboutGroup, type NamedGroup, parseGroupId, upDownGroupOptions } from './lookup.ts';

export const placeholderNote = joined([
  t('占位符', 'Placeholders'),
  'LotteryResult SumMoney ListMoney newExpect ListOrder',
]);

const gameSettingsLabel = t('游戏设置', 'Game settings');

export const gameSettingFields = {
  ...section(placeholderNote, {
    TelGpSRemark: field.lines(t('开盘提示', 'Round opens'), { flag: 'start-text' }),
    TelGpE60Remark: field.lines(t('封盘前60秒', '60 s to close'), { flag: 'sixty-text' }),
    TelGpE30Remark: field.lines(t('封盘前30秒', '30 s to close'), { flag: 'thirty-text' }),
    TelGpCkOrder: field.lines(t('核对注单', 'Bet check'), { flag: 'check-text' }),
  }),
  ...section(t('其他', 'Other'), {
    TelGpTalkType: field.whole(t('发言类型', 'Talk type'), { max: 99, flag: 'talk-type' }),
    TelGpCheckMes: field.switch(t('核对消息', 'Bet-check message'), { flag: 'check-message' }),
    TelGpUpDownGpId: namedOrNone(t('关联上下分群', 'Group for orders'), upDownGroupOptions, parseGroupId, {
      hint: t('不关联', 'none'),
      flag: 'up-down-group',
    }),
  }),
};

const titled = (group: NamedGroup, what: Phrase) => {
  const about = aboutGroup(group);
  return { ...about, title: joined([about.title, what], ' · ') };
};

const only = (wanted: string) => (name: string) => name === wanted;

export const gameSettingsEditor = (group: NamedGroup) =>
  defineEditor({
    action: 'groups.set',
    ...titled(group, gameSettingsLabel),
    fields: gameSettingFields,
    parts: [
      {
        kind: 'texts',
        takes: (name) => gameTextNames.includes(name),
        save: ({ api }, fresh, changes) => bindGameTexts(api, fresh, changes),
      },
      {
        kind: 'talk',
        takes: only('TelGpTalkType'),
        save: ({ api }, fresh, { TelGpTalkType = 0 }) => bindTalkType(api, fresh, TelGpTalkType),
      },
      {
        kind: 'check',
        takes: only('TelGpCheckMes'),
        save: ({ api }, fresh, { TelGpCheckMes = false }) => bindCheckMessages(api, fresh, TelGpCheckMes),
      },
      {
        kind: 'link',
        save: ({ api }, fresh, { TelGpUpDownGpId = '' }) => bindUpDownGroup(api, fresh, TelGpUpDownGpId),
      },
    ],
  });

/** The messages that one content is sent as. */
const splitMessages = (content: string): string[] => content.split('||').filter((part) => part.trim());

export const autoMessageLabel = t('定时消息', 'Auto-message');
const messageRequired = t('消息内容不能为空', 'The message is required');

function previewOfSplit(content: string): Phrase[] {
  const messages = splitMessages(content);
  if (messages.length === 0) return [];
  const heading = t(`将分 ${messages.length} 条发送`, `Messages sent: ${messages.length}`);
  return [heading, ...messages.map((text, index) => `${index + 1}. ${text.trim().replaceAll('\n', '↵')}`)];
}

export const autoMessageFields = {
  Content: {
    ...field.lines(t('消息内容', 'Message'), {
      required: messageRequired,
      hint: t('用 || 分成多条', '|| splits it into several'),
    }),
    preview: previewOfSplit,
  },
  State: field.switch(t('状态', 'State')),
  Tm: field.whole(t('间隔', 'Every'), { min: 1, max: 1440, unit: t('分钟', 'min'), flag: 'interval' }),
};

export const autoMessageEditor = (group: NamedGroup) =>
  defineEditor({
    action: 'groups.auto-message',
    ...titled(group, autoMessageLabel),
    read: (session) => readAutoMessage(session.api, operatorId(session), group.TelGpId),
    fields: autoMessageFields,
    check({ Content = '' }) {
      if (splitMessages(Content).length === 0) throw new InputError(messageRequired, 'Content');
    },
    save: ({ api }, fresh, changes) => saveAutoMessage(api, group.TelGpId, fresh, changes),
  });

const joinMessageLabel = t('入群消息', 'Join message');

export const joinMessageFields = {
  JoinGroupSendMessage: field.lines(joinMessageLabel, {
    hint: t('有人进群时发送', 'sent when someone joins a group'),
    flag: 'text',
  }),
};

export const joinMessageEditor = defineEditor({
  action: 'groups.join-message',
  title: joinMessageLabel,
  read: (session) => readJoinMessage(session.api, operatorId(session)),
  fields: joinMessageFields,
  save: (session, _fresh, { JoinGroupSendMessage = '' }) =>
    saveJoinMessage(session.api, operatorId(session), JoinGroupSendMessage),
});
