import { SignedOutError } from '../domain/errors.ts';
import { clockTime, displayTime, formatWait, isoTime } from '../domain/time.ts';
import { pendingWatch, readPendingCounts } from '../operations/pending.ts';
import type { Session } from '../operations/session.ts';
import type { PendingCounts } from '../state/pending.ts';
import { joined, t } from '../text/phrase.ts';
import { openSession } from './connection.ts';
import type { Context } from './context.ts';
import type { Define } from './noun.ts';
import { withExamples } from './usage.ts';

function snapshot(session: Session, { up, down, rebates, oldestAt }: PendingCounts) {
  const now = session.now();
  const oldestSeconds = oldestAt && Math.max(0, Math.floor((+now - +oldestAt) / 1000));
  return { time: now, up, down, rebates, oldestSeconds, unknown: 0, connected: session.manageHub.connected };
}

type Snapshot = ReturnType<typeof snapshot>;

const describe = ({ up, down, rebates, oldestSeconds, connected }: Snapshot) =>
  joined(
    [
      t(
        `上分 ${up ?? '?'}  下分 ${down ?? '?'}  回红 ${rebates ?? '?'}`,
        `top-ups ${up ?? '?'}  withdrawals ${down ?? '?'}  rebates ${rebates ?? '?'}`,
      ),
      oldestSeconds !== null && joined([t('最久', 'oldest'), formatWait(oldestSeconds * 1000)]),
      connected ? t('已连接', 'connected') : t('离线', 'offline'),
    ],
    '  ',
  );

function print({ io }: Context, state: Snapshot, json: boolean): Promise<void> {
  if (json) return io.write(`${JSON.stringify({ ...state, time: isoTime(state.time) })}\n`);
  return io.print(joined([displayTime(state.time), describe(state)], '  '));
}

async function follow(context: Context, session: Session, json: boolean): Promise<void> {
  const { io } = context;
  const live = !json && io.streams.stdout.isTTY && io.streams.env.TERM !== 'dumb';
  const pending = pendingWatch(session);
  await session.manageHub.keepConnected();
  await new Promise<void>((resolve, reject) => {
    let last = '';
    const show = () => {
      const counts = pending.counts.get();
      if (!counts) return;
      if (counts.error instanceof SignedOutError) return reject(counts.error);
      const state = snapshot(session, counts);
      const signature = JSON.stringify({ ...state, time: 0, oldestSeconds: 0 });
      if (live) io.write(`\r${clockTime(state.time)}  ${io.say(describe(state))}\x1b[K`).catch(reject);
      else if (signature !== last) print(context, state, json).catch(reject);
      last = signature;
    };
    const ticker = live ? setInterval(show, 1000) : undefined;
    context.cleanUps.push(pending.counts.subscribe(show), pending.start(), context.host.onInterrupt(resolve), () =>
      clearInterval(ticker),
    );
    void io.closed.then(resolve);
  });
  if (live) await io.write('\n');
}

export const watch: Define = (command, context) => {
  const { io } = context;
  withExamples(command, context, 'watch', 'watch --json', 'watch --once')
    .option('--json', io.say(t('每行一个 JSON 对象', 'One JSON object to a line')))
    .option('--once', io.say(t('输出一次后结束', 'Print once and end')))
    .action(async ({ json = false, once = false }) => {
      const session = openSession(context);
      if (!once) return follow(context, session, json);
      const [counts] = await Promise.all([readPendingCounts(session), session.manageHub.keepConnected()]);
      if (!(counts.error instanceof SignedOutError)) await print(context, snapshot(session, counts), json);
      if (counts.error) throw counts.error;
    });
};
