import { useCallback } from 'react';
import type { Id } from '../../domain/ids.ts';
import { betSummary } from '../../operations/statistics.ts';
import { t } from '../../text/phrase.ts';
import { FramedTable } from '../../ui/FramedTable.tsx';
import { Line } from '../../ui/Line.tsx';
import { LoadNotice } from '../LoadNotice.tsx';
import { useSession } from '../session.ts';
import { useLoad } from '../use-load.ts';

export function PlayerPanel({ userId }: { userId: Id }) {
  const session = useSession();
  const loaded = useLoad(useCallback(() => betSummary(session, userId), [session, userId]));
  return (
    <>
      <Line pieces={[{ text: t('投注信息（最近7天）', 'Bet info (7 days)'), tone: 'strong' }]} />
      {loaded.data ? (
        <FramedTable titles={loaded.data.map(([label]) => label)} rows={[loaded.data.map(([, value]) => value)]} />
      ) : (
        <LoadNotice loaded={loaded} />
      )}
    </>
  );
}
