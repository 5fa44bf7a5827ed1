import { Chalk } from 'chalk';
import { GuardError } from '../../domain/errors.ts';
import { adminList, twoFactorAdvice, twoFactorSetup, twoFactorTitle } from '../../operations/team/admins.ts';
import { t } from '../../text/phrase.ts';
import { wantsAscii } from '../../text/width.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addListVerbs } from '../kit/declared.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';

async function showTwoFactor(context: Context): Promise<void> {
  const { io } = context;
  if (!io.streams.stdout.isTTY)
    throw new GuardError(
      t('设置码是机密，只在终端上显示', 'The setup code is a secret, and is shown only on a terminal'),
    );
  const { key, large, ...small } = await twoFactorSetup(openSession(context));
  const { rows } = wantsAscii(io.streams.env) ? large : small;
  const chalk = new Chalk({ level: io.colour ? 1 : 0 });
  await io.write(rows.map((row) => `${chalk.whiteBright.bgBlack(row)}\n`).join(''));
  await io.print(key);
  io.note(twoFactorAdvice);
}

export const admins: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list');
  addListVerbs(verb, context, adminList);
  verb('two-factor', twoFactorTitle).action(() => showTwoFactor(context));
};
