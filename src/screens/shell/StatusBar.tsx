import { Text } from 'ink';
import { clockTime } from '../../domain/time.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { isSandbox } from '../../operations/team/sign-in.ts';
import { describeRobot, linkWatch } from '../../operations/telegram/link-status.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { Line, type Piece, widthOfPieces } from '../../ui/Line.tsx';
import { useNow, useSession, useStore } from '../kit/session.ts';

const count = (label: Phrase, value: number | null | undefined, mayBeMore = false): Span => ({
  text: joined([label, `${value ?? '?'}${mayBeMore ? '+' : ''}`]),
  tone: value ? 'warn' : undefined,
});

/** What is given up when room is short, in this order. The operator, the counts and the time of day stay. */
const savings = ['brand', 'gaps', 'longName', 'seconds', 'onlineWord', 'robot'] as const;

/** Only this is drawn again as time passes. */
function WithClock({ pieces, right, clockWidth }: { pieces: Piece[]; right: Piece[]; clockWidth: number }) {
  return <Line pieces={pieces} right={[...right, clockTime(useNow()).slice(0, clockWidth), ' ']} />;
}

export function StatusBar() {
  const session = useSession();
  const say = useSay();
  const { width } = useRoom();
  const pending = pendingWatch(session);
  const counts = useStore(pending.counts);
  const short = useStore(session.shortQueues);
  const connected = useStore(pending.connected);
  const unread = useStore(chatDesk(session).unread);
  const robot = describeRobot(useStore(linkWatch(session).robot));
  const inSandbox = isSandbox(session);
  const color = session.settings.color ?? (inSandbox ? 'cyan' : undefined);

  const formWith = (saved: number) => {
    const keeps = (part: (typeof savings)[number]) => savings.indexOf(part) >= saved;
    const pieces: Piece[] = [
      keeps('brand') && { text: ' lotdesk ', tone: 'selected' },
      inSandbox && { text: t(' [沙盒]', ' [sandbox]'), tone: 'strong' },
      session.readOnly && { text: t(' [只读]', ' [read-only]'), tone: 'warn' },
      ` ${session.name}${keeps('gaps') ? ' · ' : '·'}${session.profile.username}`,
    ];
    const facts: Piece[] = [
      connected
        ? { text: keeps('onlineWord') ? t('● 已连接', '● online') : '●', tone: 'good' }
        : { text: t('○ 离线', '○ offline'), tone: 'bad' },
      counts?.unknown ? { text: t(`!待核 ${counts.unknown}`, `!unknown ${counts.unknown}`), tone: 'bad' } : undefined,
      counts?.unknown === null && { text: t('!记录异常', '!record'), tone: 'bad' },
      (counts?.requests ?? 0) > 0 || counts?.requests === null
        ? count(t('待批', 'requests'), counts?.requests)
        : undefined,
      count(t('上分', 'up'), counts?.up, short.has('up')),
      count(t('下分', 'down'), counts?.down, short.has('down')),
      count(t('回红', 'rebates'), counts?.rebates, short.has('rebates')),
      count(t('客服', 'chat'), unread),
      keeps('robot') && { ...robot, text: joined([keeps('longName') ? 'Telegram' : 'TG', robot.text]) },
    ];
    const gap = keeps('gaps') ? '  ' : ' ';
    const right = [...facts.filter(Boolean).flatMap((fact) => [gap, fact]), gap];
    return { pieces, right, clockWidth: keeps('seconds') ? 8 : 5 };
  };
  const fits = ({ pieces, right, clockWidth }: ReturnType<typeof formWith>) =>
    widthOfPieces([...pieces, ...right], say) + clockWidth < width;
  let saved = 0;
  while (saved < savings.length && !fits(formWith(saved))) saved++;
  const form = formWith(saved);
  if (!color) return <WithClock {...form} />;
  // In reverse, the band is there without colours too. Only what needs attention breaks it.
  const calm = (piece: Piece) =>
    piece && typeof piece === 'object' && 'text' in piece && piece.tone === 'good' ? piece.text : piece;
  return (
    <Text color={color} inverse>
      <WithClock {...form} right={form.right.map(calm)} />
    </Text>
  );
}
