import { clockTime } from '../../domain/time.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { describeRobot, linkWatch } from '../../operations/link/status.ts';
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
  const unread = useStore(chatDesk(session).unread);
  const robot = describeRobot(useStore(linkWatch(session).robot));
  const clock = `  ${clockTime(useNow())}`;
  const state: Piece[] = [
    connected
      ? { text: t('  ● 已连接', '  ● online'), tone: 'good' }
      : { text: t('  ○ 离线', '  ○ offline'), tone: 'bad' },
    counts?.unknown ? { text: t(` !待核 ${counts.unknown}`, ` !unknown ${counts.unknown}`), tone: 'bad' } : undefined,
    count(t('上分', 'up'), counts?.up),
    count(t('下分', 'down'), counts?.down),
    count(t('回红', 'rebates'), counts?.rebates),
    count(t('客服', 'chat'), unread),
  ];
  const who: Piece[] = [session.readOnly && { text: t(' [只读]', ' [read-only]'), tone: 'warn' }, ` ${session.name}`];
  const brand: Piece = { text: ' lotdesk ', tone: 'selected' };
  const bot: Piece = { ...robot, text: joined([' ', t('机器人', 'bot'), robot.text]) };
  const user = ` · ${session.profile.username}`;
  // When room is short the brand goes first, then the user's name, the clock and the robot.
  const fits = (...extras: Piece[]) => widthOfPieces([...who, ...state, ...extras, ' '], say) <= width;
  return (
    <Line
      pieces={[fits(bot, clock, user, brand) && brand, ...who, fits(bot, clock, user) && user]}
      right={[...state, fits(bot) && bot, fits(bot, clock) && clock, ' ']}
    />
  );
}
