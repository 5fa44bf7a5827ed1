import type { Client } from '../../api/http/client.ts';
import { payTypeNames } from '../../api/money/orders.ts';
import { gameNames, listLegacyLotteries, lotteryNames, playNames } from '../../api/settings/names.ts';
import { asFarAsRead, mapRows } from '../../domain/unreadable.ts';
import { type Option, option, type RemoteOptions } from '../../engine/declare/options.ts';
import { perSession } from '../../engine/session.ts';

const keptMs = 60_000;

/** A list of the server's names, kept for a minute, or until something is changed. */
function remoteNames(read: (client: Client) => Promise<{ value: string; label: string }[]>): RemoteOptions {
  const cache = perSession((): { names?: Promise<Option<string>[]>; readAt?: number; revision?: number } => ({}));
  return (session) => {
    const kept = cache(session);
    if (
      !kept.names ||
      kept.revision !== session.settingsChanged.get() ||
      performance.now() - (kept.readAt ?? 0) > keptMs
    ) {
      kept.readAt = performance.now();
      kept.revision = session.settingsChanged.get();
      kept.names = mapRows(read(session.api), ({ value, label }) => option(value, value, label || value));
      asFarAsRead(kept.names).catch(() => delete kept.names);
    }
    return kept.names;
  };
}

export const lotteries = remoteNames(lotteryNames);
export const groupGames = remoteNames(listLegacyLotteries);
export const plays = remoteNames(playNames);
export const gameTypes = remoteNames(gameNames);
export const payTypes = remoteNames(payTypeNames);
