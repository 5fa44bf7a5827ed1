import { InputError } from '../../domain/errors.ts';
import { fieldEntries } from '../../engine/declare/form.ts';
import { readSnapshot } from '../../engine/edit/editor.ts';
import { planEdit } from '../../engine/edit/save.ts';
import { systemEditor, systemFields } from '../../operations/settings/system.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import { editCommand, showCommand } from '../kit/edit.ts';
import type { Define } from '../kit/noun.ts';
import { readSecret } from '../kit/prompt.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

export const system: Define = (parent, context) => {
  const { io } = context;
  const verb = verbsOf(parent, context, 'show', 'set --weihu-status on');
  showCommand(
    verb('show', t('显示全部设置，密钥不显示', 'Show every setting, with secrets masked')),
    context,
    () => systemEditor,
  );
  editCommand(
    verb(
      'set',
      t('修改设置', 'Change settings'),
      '--weihu-status on --weihu-message 维护至8点',
      '--ali-pay-min 200 --return-mode any',
    ),
    context,
    {
      fields: systemFields,
      editor: () => systemEditor,
    },
  );

  const setSecret = verb(
    'set-secret <key>',
    t('修改应用密钥或支付接口密钥', 'Change the app secret or a payment API key'),
    'app_secret',
    'app_secret --stdin --yes < secret.txt',
  );
  setSecret.option('--stdin', io.say(t('从标准输入读取', 'Read it from stdin')));
  addWriteFlags(setSecret, context).action(async (key: string, flags: WriteFlags) => {
    const session = openSession(context);
    const secrets = fieldEntries((await readSnapshot(session, systemEditor)).fields).flatMap(([name, { kind }]) =>
      kind === 'secret' ? [name] : [],
    );
    // The argument is not repeated: it may be the secret itself, given by mistake.
    if (!secrets.includes(key))
      throw new InputError(
        t(`没有这个密钥。可用：${secrets.join(', ')}`, `No such secret. There are: ${secrets.join(', ')}`),
      );
    const secret = await readSecret(io, key, flags.stdin === true, '--stdin');
    if (!secret) throw new InputError(t('密钥不能为空', 'The secret must not be empty'));
    await performWrite(context, session, flags, await planEdit(session, systemEditor, { [key]: secret }));
  });
};
