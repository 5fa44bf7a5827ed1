import type { AnyEditor } from '../../engine/edit/editor.ts';
import type { Session } from '../../engine/session.ts';
import {
  closeGroup,
  gameField,
  groupGameEditor,
  openGroup,
  setGroupUse,
} from '../../operations/telegram/group-binding.ts';
import { findGroup, parseGroupId } from '../../operations/telegram/group-lookup.ts';
import {
  autoMessageEditor,
  autoMessageFields,
  gameSettingFields,
  gameSettingsEditor,
  joinMessageEditor,
  joinMessageFields,
  placeholders,
} from '../../operations/telegram/group-texts.ts';
import { groupList, loadLatestGroups } from '../../operations/telegram/groups.ts';
import { joined, t } from '../../text/phrase.ts';
import { editCommand, showCommand } from '../kit/edit.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/verbs.ts';
import { actionCommand } from '../kit/write.ts';

const given = (session: Session, [id = '']: string[]) => findGroup(session, parseGroupId(id));
const rows = async (session: Session, operands: string[]) => [await given(session, operands)];

const found =
  (editorOf: (group: Awaited<ReturnType<typeof given>>) => AnyEditor) => async (session: Session, operands: string[]) =>
    editorOf(await given(session, operands));

/** Showing needs only the id. */
const unnamed = ([id = '']: string[]) => ({ TelGpId: parseGroupId(id), TelGpName: id });

export const groups: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'open -1001002');
  listCommand(verb('list', t('列出群', 'List the groups'), '--kind channel'), context, groupList);
  actionCommand(verb('load', t('加载最新群数据', 'Load the latest groups from Telegram')), context, loadLatestGroups);
  actionCommand(
    verb('set-type <id>', t('设置群的用途', 'Say what a group is used for'), '-1001004 --type betting'),
    context,
    setGroupUse,
    rows,
  );
  editCommand(verb('bind <id>', t('绑定游戏；0 为解绑', 'Bind a game; 0 unbinds'), '-1001002 --lottery 3'), context, {
    fields: { TelGpLotteryid: gameField },
    editor: found(groupGameEditor),
  });
  actionCommand(verb('open <id>', t('开盘', 'Open a group'), '-1001002'), context, openGroup, rows);
  actionCommand(
    verb('close <id>', t('本期结算后关盘', 'Close a group after this round'), '-1001001'),
    context,
    closeGroup,
    rows,
  );

  showCommand(verb('show <id>', t('群的游戏设置', "A group's game settings"), '-1001001'), context, (operands) =>
    gameSettingsEditor(unnamed(operands)),
  );
  const set = verb(
    'set <id>',
    t('修改游戏设置', 'Change the game settings'),
    '-1001001 --start-text-file start.txt --check-message on',
  );
  editCommand(set.addHelpText('after', context.io.say(joined(['\n', placeholders], ''))), context, {
    fields: gameSettingFields,
    editor: found(gameSettingsEditor),
  });

  showCommand(
    verb('auto-message <id>', t('群的定时消息', "A group's automatic message"), '-1001001'),
    context,
    (operands) => autoMessageEditor(unnamed(operands)),
  );
  editCommand(
    verb(
      'set-auto-message <id>',
      t('修改定时消息', 'Change the automatic message'),
      "-1001001 --content '第一条||第二条' --interval 60 --state on",
    ),
    context,
    { fields: autoMessageFields, editor: found(autoMessageEditor) },
  );

  showCommand(
    verb('join-message', t('有人进群时发送的消息', 'The message sent when someone joins')),
    context,
    () => joinMessageEditor,
  );
  editCommand(verb('set-join-message', t('修改入群消息', 'Change the join message'), '--text 欢迎'), context, {
    fields: joinMessageFields,
    editor: () => joinMessageEditor,
  });
};
