import { robotSettingFields, robotSettingsEditor } from '../../operations/settings/robot-settings.ts';
import { initialiseAllRobots, robotEditor, robotFields, robotList } from '../../operations/settings/robots.ts';
import { t } from '../../text/phrase.ts';
import { byId, editCommand, showCommand, switchCommands } from '../kit/edit.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/verbs.ts';
import { actionCommand, addConfirmFlag } from '../kit/write.ts';

export const robots: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'configure --open-status off');
  const editor = byId(robotEditor);
  listCommand(
    verb('list', t('列出平台机器人', 'List the house-run robots'), '--level high --sort balance --order desc'),
    context,
    robotList,
  );
  editCommand(verb('rename <id>', t('修改昵称', 'Rename a robot'), '90001 --name 机器人甲'), context, {
    fields: { name: robotFields.name },
    editor,
  });
  switchCommands(
    verb,
    context,
    { enable: t('开启机器人', 'Turn a robot on'), disable: t('关闭机器人', 'Turn a robot off') },
    '90001',
    editor,
  );
  const init = verb('init', t('初始化全部机器人', 'Initialise every robot'), '--confirm default --yes');
  actionCommand(addConfirmFlag(init, context), context, initialiseAllRobots);

  showCommand(verb('settings', t('机器人配置', 'The robot settings')), context, () => robotSettingsEditor);
  editCommand(
    verb('configure', t('修改机器人配置', 'Change the robot settings'), '--open-status off', '--frequency-1-end 07:30'),
    context,
    {
      fields: robotSettingFields,
      editor: () => robotSettingsEditor,
    },
  );
};
