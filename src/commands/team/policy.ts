import { onePage } from '../../engine/export/formats.ts';
import { obstacleTo, ruleList, rulesInForce, weaknessesOf } from '../../operations/team/policy/rules.ts';
import { t } from '../../text/phrase.ts';
import { profileName, sessionOptions } from '../kit/connection.ts';
import { addListVerbs } from '../kit/declared.ts';
import { exitCodes } from '../kit/exit.ts';
import type { Define } from '../kit/noun.ts';
import { addRowFlags } from '../kit/output-flags.ts';
import { writeRows } from '../kit/rows.ts';
import { verbsOf } from '../kit/usage.ts';

export const policy: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'show', 'migrate');
  const show = verb(
    'show',
    t('列出生效的规则和各自的出处', 'List the rules in force, and where each came from'),
    '--json',
  );
  // It needs no sign-in: an owner tries the file before any account is set up.
  addRowFlags(show, context).action(async (flags) => {
    const account = sessionOptions(context);
    const [name, profile] = [profileName(context, account.profiles), context.pinned?.profile];
    const pages = onePage(rulesInForce(account, name, profile));
    await writeRows(context, flags, { columns: ruleList.columns, pages });
    for (const note of [obstacleTo(account, name, profile) ?? [], weaknessesOf(account)].flat()) context.io.note(note);
    if (account.policy.faults.length > 0) context.exitCode = exitCodes.guard;
  });
  addListVerbs(verb, context, ruleList);
};
