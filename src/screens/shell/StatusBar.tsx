import { clockTime } from '../../domain/time.ts';
import { pendingWatch } from '../../operations/pending.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { Line, type Piece, widthOfPieces } from '../../ui/Line.tsx';
import { useNow, useSession, useStore } from '../session.ts';

const count = (label: Phrase, value: number | null | undefined): Piece => ({
  text: joined([' ', label, String(value ?? '?')]),
  tone: value ? 'warn' : undefined,
});

export function StatusBar() {
  const session = useSession();
  const say = useSay();
  const { width } = useRoom();
  const pending = pendingWatch(session);
  const counts = useStore(pending.counts);
  const connected = useStore(pending.connected);
  const right: Piece[] = [
    connected
      ? { text: t('  ● 已连接', '  ● online'), tone: 'good' }
      : { text: t('  ○ 离线', '  ○ offline'), tone: 'bad' },
    counts?.unknown ? { text: t(` !待核 ${counts.unknown}`, ` !unknown ${counts.unknown}`), tone: 'bad' } : undefined,
    count(t('上分', 'up'), counts?.up),
    count(t('下分', 'down'), counts?.down),
    count(t('回红', 'rebates'), counts?.rebates),
    `  ${clockTime(useNow())} `,
  ];
  const who: Piece[] = [
    session.readOnly && { text: t(' [只读]', ' [read-only]'), tone: 'warn' },
    ` ${session.name} · ${session.profile.username}`,
  ];
  const brand: Piece = { text: ' lotdesk ', tone: 'selected' };
  return <Line pieces={widthOfPieces([brand, ...who, ...right], say) <= width ? [brand, ...who] : who} right={right} />;
}
