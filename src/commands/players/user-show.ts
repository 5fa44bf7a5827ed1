import type { Command } from 'commander';
import { RefusedError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import { dayOf } from '../../domain/time.ts';
import { findPlayer, noSuchPlayer } from '../../operations/players/lookup.ts';
import { statisticsFilters, statisticsViews } from '../../operations/players/statistics.ts';
import { aligned } from '../../text/aligned.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, type Flags, parseFilterFlags } from '../kit/flags.ts';
import { addOutputFlags } from '../kit/output-flags.ts';
import { writeRecord } from '../kit/record.ts';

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
  await writeRecord(context, flags, {
    data: { ...player, wire: undefined, ...Object.fromEntries(views.map(({ name, data }) => [name, data])) },
    lines: [`${player.id}  ${player.name}`, ...sections],
  });
}

export function showCommand(command: Command, context: Context): void {
  addOutputFlags(addFieldFlags(command, context, statisticsFilters), context)
    .argument('<id>', context.io.say(t('玩家ID', 'The player')))
    .action((id: string, flags: Flags) => show(context, id, flags));
}
