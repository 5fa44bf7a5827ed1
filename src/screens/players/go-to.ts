// From typed text to a player's page or an order's.
import { InputError } from '../../domain/errors.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import type { Session } from '../../engine/session.ts';
import { findPlayer, looksLikeId, playersNamed } from '../../operations/players/lookup.ts';
import { t } from '../../text/phrase.ts';
import type { Dialogs } from '../../ui/dialogs.tsx';
import { pick } from '../../ui/Picker.tsx';

export type Matches = Awaited<ReturnType<typeof playersNamed>>;

/** The player with this id, or else those with this nickname. */
export async function matchPlayers(session: Session, typed: string): Promise<Matches> {
  const player = looksLikeId(typed) && (await findPlayer(session, parseId(typed)));
  return player ? { rows: [player], total: 1 } : playersNamed(session, typed);
}

export const noMatch = (typed: string) =>
  new InputError(t(`没有ID或昵称是 ${typed} 的玩家`, `No player has the ID or nickname ${typed}`));

/** Asks only if there are several. Undefined if the operator backs out. */
export async function choosePlayer(dialogs: Dialogs, { rows, total }: Matches): Promise<Id | undefined> {
  if (total === 1) return rows[0]?.id;
  const title =
    total > rows.length
      ? t(`共 ${total} 个玩家，只列出 ${rows.length} 个`, `${rows.length} of ${total} players`)
      : t('哪个玩家？', 'Which player?');
  const choices = rows.map(({ id, name, balance }) => ({
    value: id,
    label: `${id} ${name}`,
    detail: balance?.format(),
  }));
  return pick(dialogs, { title, choices });
}
