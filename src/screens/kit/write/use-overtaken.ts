import { useEffect, useState } from 'react';
import { inPool } from '../../../domain/pool.ts';
import type { Result } from '../../../engine/write/plan.ts';
import type { Review } from '../../../engine/write/review.ts';
import { pendingWatch } from '../../../operations/money/pending.ts';
import { coalesced } from '../../../state/coalesce.ts';
import { useSession } from '../session.ts';

/** The targets of an open confirmation that have been settled or changed since it opened. */
export function useOvertaken({ plan, toSend }: Review): readonly Result[] {
  const session = useSession();
  const [overtaken, setOvertaken] = useState<readonly Result[]>([]);
  useEffect(() => {
    const { leftQueue } = plan;
    if (!leftQueue) return;
    const found: Result[] = [];
    const recheck = async () => {
      const standing = toSend.filter((change) => !found.some((result) => result.change === change));
      await inPool(await leftQueue(standing), 4, async (change) => {
        const verdict = await change.recheck?.();
        if (!verdict) return;
        found.push({ change, ...verdict });
        setOvertaken([...found]);
      });
    };
    // This only informs: each target is read again before it is sent, whatever happens here.
    return pendingWatch(session).queues.subscribe(coalesced(() => recheck().catch(() => {})));
  }, [session, plan, toSend]);
  return overtaken;
}
