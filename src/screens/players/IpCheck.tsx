import { useCallback } from 'react';
import type { Id } from '../../domain/ids.ts';
import { checkAddresses } from '../../operations/players/ip-check.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { Sheet } from '../../ui/dialogs.tsx';
import { flowed, type Piece } from '../../ui/Line.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { LoadNotice } from '../kit/LoadNotice.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';

export const ipCheckLabel = t('验证IP', 'Verify IP');

export function IpCheck({ userId, onClose }: { userId: Id; onClose(): void }) {
  const session = useSession();
  const say = useSay();
  const { width, height } = useRoom();
  const loaded = useLoad(useCallback(() => checkAddresses(session, userId), [session, userId]));
  const lines = loaded.data?.flatMap(({ label, ip, place, others, hasMore }): Piece[][] => {
    const count = `${others.length}${hasMore ? '+' : ''}`;
    const names = others.map(({ id, name }) => [`${id} ${name}`]);
    return [
      [
        { text: label, tone: 'strong' },
        `  ${ip || '—'}  ${place}  `,
        ip && { text: t(`同IP玩家 ${count}`, `others on it: ${count}`), tone: count === '0' ? 'muted' : 'warn' },
      ],
      ...flowed(names, say, width - 6).map((line) => ['  ', ...line]),
    ];
  });
  return (
    <Sheet title={joined([t(`玩家 ${userId}`, `Player ${userId}`), ipCheckLabel], ' · ')} onClose={onClose}>
      {lines ? <Scroller lines={lines} height={height - 2} /> : <LoadNotice loaded={loaded} />}
    </Sheet>
  );
}
