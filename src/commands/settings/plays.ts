import { parseId } from '../../domain/ids.ts';
import { cellName } from '../../operations/settings/field-table.ts';
import { groupOddsCells, groupOddsEditor, groupOddsList } from '../../operations/settings/group-odds.ts';
import { oddsCells, playFields, playName } from '../../operations/settings/play-fields.ts';
import { playEditor, playList, playOddsList } from '../../operations/settings/plays.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import { editCommand, showCommand } from '../kit/edit.ts';
import { listCommand, printList } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';

export const plays: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'set 1 --quota 50000 --dry-run');
  const editor = (_session: unknown, [id = '']: string[]) => playEditor(parseId(id));
  listCommand(verb('list', t('列出玩法', 'List the plays')), context, playList);
  showCommand(verb('show <id>', t('显示一个玩法的全部设置', 'Show every setting of a play'), '1'), context, editor);
  editCommand(
    verb(
      'set <id>',
      t('修改开关、说明和规则', 'Change switches, notes and rules'),
      '1 --is-open-tw28 off',
      '1 --rebate-1-scale 6 --odds-remark-file note.html',
    ),
    context,
    { fields: playFields, editor },
  );
  editCommand(verb('rename <id>', t('修改玩法名称', 'Rename a play'), '1 --name 高倍'), context, {
    fields: playName,
    editor,
  });

  const odds = verb('odds <id>', t('列出一个玩法的赔率和限额', "List a play's odds and quotas"), '1');
  listCommand(odds, context, playOddsList('0')).action(() =>
    printList(context, openSession(context), playOddsList(parseId(odds.args[0] ?? '')), odds.opts()),
  );
  editCommand(
    verb(
      'set-odds <id> <bet>',
      t('修改一个投注项', "Change one bet's odds, quota or kick"),
      '1 大 --odds 1.98 --quota 10000',
    ),
    context,
    {
      fields: oddsCells,
      prefix: ([, bet = '']) => cellName('odds', bet, ''),
      editor,
    },
  );
};

export const odds: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list --lottery 2', 'set 2 大 --odds 1.98');
  listCommand(verb('list', t('列出赔率', 'List the odds'), '--lottery 2'), context, groupOddsList);
  editCommand(
    verb('set <lottery> <bet>', t('修改一个投注项', "Change one bet's odds or limits"), '2 大 --odds 1.98 --max 5000'),
    context,
    {
      fields: groupOddsCells(),
      prefix: ([, bet = '']) => cellName(bet, ''),
      editor: (_session, [id = '']) => groupOddsEditor(parseId(id)),
    },
  );
};
