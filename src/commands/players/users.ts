import { RefusedError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import { dayOf } from '../../domain/time.ts';
import { parseForm } from '../../engine/declare/form.ts';
import { findPlayer, findUser, noSuchPlayer } from '../../operations/players/lookup.ts';
import { addNote, noteForm } from '../../operations/players/notes.ts';
import { protectedList } from '../../operations/players/protection/list.ts';
import { statisticsFilters, statisticsViews } from '../../operations/players/statistics.ts';
import { timelineList } from '../../operations/players/timeline.ts';
import { userList } from '../../operations/players/users.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import { aligned } from '../../text/table.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addListVerbs } from '../kit/declared.ts';
import { addFieldFlags, type Flags, parseFilterFlags } from '../kit/flags.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { writeOne } from '../kit/one-object.ts';
import { addOutputFlags } from '../kit/output-flags.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

async function show(context: Context, typedId: string, flags: Flags): Promise<void> {
  const { io } = context;
  const user = parseId(typedId);
  const session = openSession(context);
  const { range, ...filter } = parseFilterFlags(statisticsFilters, flags, await session.serverNow());
  const player = await findPlayer(session, user);
  if (!player) throw new RefusedError(noSuchPlayer);
  const views = await Promise.all(
    statisticsViews.map(async (view) => ({ ...view, ...(await view.read(session, { ...filter, user }, range)) })),
  );
  const sections = views.flatMap(({ title, filters, table, facts, empty }) => {
    const dates = filters.includes('range') && `${dayOf(range.from)} ~ ${dayOf(range.to)}`;
    const lines = [
      ...aligned(table, io.say).map((row) => row.map(({ text }) => text).join('')),
      ...facts.map(([label, { text }]) => labelled(label, text)),
    ];
    return [
      '',
      joined([title, dates], '  '),
      ...(lines.length > 0 ? lines : [empty ?? '']).map((line) => `  ${io.say(line)}`),
    ];
  });
  await writeOne(context, flags, {
    data: { ...player, wire: undefined, ...Object.fromEntries(views.map(({ name, data }) => [name, data])) },
    lines: [`${player.id}  ${player.name}`, ...sections],
  });
}

export const users: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'show 10001');
  addListVerbs(verb, context, userList);
  const showVerb = verb(
    'show',
    t('显示一个玩家的总数据、投注统计和下分账户', "Show a player's totals, bets and payout accounts"),
    '10001',
    '10001 --lottery 2 --range today --json',
  );
  addOutputFlags(addFieldFlags(showVerb, context, statisticsFilters), context)
    .argument('<id>', context.io.say(t('玩家ID', 'The player')))
    .action((id: string, flags: Flags) => show(context, id, flags));
  const timeline = verb(
    'timeline <id>',
    t('列出一个玩家的资金往来；连续的投注合为一行', "List a player's money over time, with runs of bets folded"),
    '10001 --range today',
  );
  listCommand(timeline, context, timelineList('0'), () => timelineList(parseId(timeline.args[0] ?? '')));
  listCommand(
    verb(
      'protected',
      t('列出自我排除和设了上分限额的玩家', 'List the players who are self-excluded or have a top-up limit'),
      '--json',
    ),
    context,
    protectedList,
  );
  const note = verb(
    'note <id> <text...>',
    t('给玩家写一条同事可见的备注', 'Leave a note on a player for colleagues'),
    '10001 换过银行卡，已电话核实',
  );
  addWriteFlags(note, context).action(async (id: string, words: string[], flags: WriteFlags) => {
    const values = parseForm(noteForm, { text: words.join(' ') }, new Date());
    const session = openSession(context);
    const player = await findUser(session, parseId(id));
    await performWrite(context, session, flags, await addNote.plan(session, [player], values));
  });
};
