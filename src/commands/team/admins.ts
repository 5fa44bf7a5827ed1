import { Chalk } from 'chalk';
import { GuardError } from '../../domain/errors.ts';
import { adminCreator, adminEditor, adminFields, adminList } from '../../operations/team/admins.ts';
import { twoFactorAdvice, twoFactorSetup, twoFactorTitle } from '../../operations/team/two-factor.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { byId, editCommand } from '../kit/edit.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/verbs.ts';

async function showTwoFactor(context: Context): Promise<void> {
  const { io } = context;
  if (!io.streams.stdout.isTTY)
    throw new GuardError(
      t('设置码是机密，只在终端上显示', 'The setup code is a secret, and is shown only on a terminal'),
    );
  const { key, rows } = await twoFactorSetup(openSession(context));
  const chalk = new Chalk({ level: io.colour ? 1 : 0 });
  await io.write(rows.map((row) => `${chalk.whiteBright.bgBlack(row)}\n`).join(''));
  await io.print(key);
  io.note(twoFactorAdvice);
}

export const admins: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list');
  listCommand(verb('list', t('列出管理员账号', 'List the admin accounts')), context, adminList);
  editCommand(verb('add', adminCreator.title, '--name 白班 --login-name day --password-stdin'), context, {
    fields: adminFields,
    isNew: true,
    editor: () => adminCreator,
  });
  editCommand(
    verb('set <id>', t('修改管理员账号', 'Change an admin account'), '2 --name 晚班', '2 --password-stdin'),
    context,
    {
      fields: adminFields,
      editor: byId(adminEditor),
    },
  );
  verb('two-factor', twoFactorTitle).action(() => showTwoFactor(context));
};
