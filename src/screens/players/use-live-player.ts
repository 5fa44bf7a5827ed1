import { useCallback } from 'react';
import type { Id } from '../../domain/ids.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { findPlayer } from '../../operations/players/lookup.ts';
import { useSession } from '../kit/session.ts';
import { useLoad, usePolling } from '../kit/use-load.ts';

/** Null if there is no such player. Bets move a balance without any push, so it is polled too. */
export function useLivePlayer(userId: Id) {
  const session = useSession();
  const loaded = useLoad(
    useCallback(async () => (await findPlayer(session, userId)) ?? null, [session, userId]),
    pendingWatch(session).queues,
  );
  usePolling(loaded.poll, session.timing.refreshMs);
  return loaded;
}
