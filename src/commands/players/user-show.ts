import type { Command } from 'commander';
import { RefusedError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import { dayOf } from '../../domain/time.ts';
import { findPlayer, noSuchPlayer } from '../../operations/players/lookup.ts';
import { statisticsFilters, statisticsViews } from '../../operations/players/statistics.ts';
import { aligned } from '../../text/aligned.ts';
import { clean } from '../../text/clean.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, type Flags, parseFilterFlags } from '../kit/flags.ts';
import { printJson } from '../kit/json.ts';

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
  if (flags.json) {
    const reports = Object.fromEntries(views.map(({ name, data }) => [name, data]));
    return printJson(io, { ...player, wire: undefined, ...reports });
  }
  await io.print(clean(`${player.id}  ${player.name}`));
  for (const { title, filters, table, facts, empty } of views) {
    const dates = filters.includes('range') && `${dayOf(range.from)} ~ ${dayOf(range.to)}`;
    await io.print(joined(['\n', joined([title, dates], '  ')], ''));
    const lines = [
      ...aligned(table, io.say).map((row) => row.map(({ text }) => text).join('')),
      ...facts.map(([label, { text }]) => labelled(label, text)),
    ];
    for (const line of lines.length > 0 ? lines : [empty ?? '']) await io.print(`  ${clean(io.say(line))}`);
  }
}

export function showCommand(command: Command, context: Context): void {
  addFieldFlags(command, context, statisticsFilters)
    .argument('<id>', context.io.say(t('玩家ID', 'The player')))
    .option('--json', context.io.say(t('以 JSON 输出', 'Print JSON')))
    .action((id: string, flags: Flags) => show(context, id, flags));
}
