import { parseId } from '../../domain/ids.ts';
import {
  accountTypeField,
  findUserAccount,
  userAccountEditor,
  userAccountFields,
  userAccountList,
} from '../../operations/players/user-accounts.ts';
import { t } from '../../text/phrase.ts';
import { addListVerbs } from '../kit/declared.ts';
import { editCommand } from '../kit/edit.ts';
import { addFieldFlags, parseFilterFlags } from '../kit/flags.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';

const which = { payType: accountTypeField };

export const userAccounts: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list --user 10001');
  addListVerbs(verb, context, userAccountList);
  const set = verb(
    'set <player>',
    t('修改一个下分账户；玩家有多个时用 --type 指明', 'Change an account; --type chooses among several'),
    '10001 --type alipay --pay-no new@example.com',
  );
  editCommand(addFieldFlags(set, context, which), context, {
    fields: userAccountFields,
    async editor(session, [player = ''], flags) {
      const { payType } = parseFilterFlags(which, flags, session.now());
      return userAccountEditor(await findUserAccount(session, parseId(player), payType));
    },
  });
};
