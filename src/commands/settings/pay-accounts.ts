import { parseId } from '../../domain/ids.ts';
import { payTypes } from '../../operations/settings/names.ts';
import { payAccountCreator, payAccountFields, payAccountList } from '../../operations/settings/pay-accounts.ts';
import { findPayType, payTypeList } from '../../operations/settings/pay-types.ts';
import { t } from '../../text/phrase.ts';
import { addListVerbs } from '../kit/declared.ts';
import { editCommand } from '../kit/edit.ts';
import { takeNames } from '../kit/flags.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';

export const payAccounts: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'hide 1');
  addListVerbs(verb, context, payAccountList);
  const add = verb(
    'add',
    t('添加收款账号', 'Add an account'),
    '--type 1 --title 三号 --pay-name 商户 --pay-no pay3@example.com --min 100 --max 5000 --remark 备用 --qr-code qr.png',
  );
  takeNames(add, context, 'type', payTypes);
  editCommand(
    add.requiredOption('--type <id>', context.io.say(t('支付类型；编号或名称', 'The pay type; an id or a name'))),
    context,
    {
      fields: payAccountFields,
      isNew: true,
      editor: async (session, _operands, { type }) =>
        payAccountCreator(await findPayType(session, parseId(String(type)))),
    },
  );
  addListVerbs(verb, context, payTypeList);
};
