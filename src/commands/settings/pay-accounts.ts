import { parseId } from '../../domain/ids.ts';
import {
  deletePayAccounts,
  findPayAccount,
  findPayType,
  payAccountCreator,
  payAccountEditor,
  payAccountFields,
  payAccountList,
  payTypeEditor,
  payTypeList,
} from '../../operations/settings/pay-accounts.ts';
import { t } from '../../text/phrase.ts';
import { byId, editCommand, switchCommands } from '../kit/edit.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/verbs.ts';
import { actionCommand } from '../kit/write.ts';

export const payAccounts: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'hide 1');
  const editor = byId(async (id, session) => payAccountEditor(await findPayAccount(session, id)));
  listCommand(verb('list', t('列出收款账号', 'List the accounts'), '--type 1'), context, payAccountList);
  const add = verb(
    'add',
    t('添加收款账号', 'Add an account'),
    '--type 1 --title 三号 --pay-name 商户 --pay-no pay3@example.com --min 100 --max 5000 --remark 备用 --qr-code qr.png',
  );
  editCommand(add.requiredOption('--type <id>', context.io.say(t('支付类型', 'The pay type'))), context, {
    fields: payAccountFields,
    isNew: true,
    editor: async (session, _operands, { type }) =>
      payAccountCreator(await findPayType(session, parseId(String(type)))),
  });
  editCommand(verb('set <id>', t('修改收款账号', 'Change an account'), '1 --max 30000'), context, {
    fields: payAccountFields,
    editor,
  });
  switchCommands(
    verb,
    context,
    { show: t('向玩家显示', 'Show an account to players'), hide: t('对玩家隐藏', 'Hide an account from players') },
    '1',
    editor,
  );
  actionCommand(
    verb('delete <id>', t('删除收款账号', 'Delete an account'), '2'),
    context,
    deletePayAccounts,
    async (session, [id = '']) => [await findPayAccount(session, parseId(id))],
  );

  listCommand(verb('types', t('列出支付类型', 'List the pay types')), context, payTypeList);
  switchCommands(
    verb,
    context,
    {
      'enable-type': t('开启支付类型', 'Turn a pay type on'),
      'disable-type': t('关闭支付类型', 'Turn a pay type off'),
    },
    '3',
    byId(async (id, session) => payTypeEditor(await findPayType(session, id))),
  );
};
