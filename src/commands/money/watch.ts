import { Option } from 'commander';
import { InputError, SignedOutError } from '../../domain/errors.ts';
import { clockTime, displayTime, formatWait, isoTime } from '../../domain/time.ts';
import type { Session } from '../../engine/session.ts';
import {
  crossedThresholds,
  prometheusText,
  type Snapshot,
  snapshotOf,
  thresholdFields,
} from '../../operations/money/monitoring.ts';
import { pendingWatch, readPendingCounts } from '../../operations/money/pending.ts';
import { joined, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { exitCodes } from '../kit/exit.ts';
import { addFieldFlags, draftFromFlags, parseFilterFlags } from '../kit/flags.ts';
import type { Define } from '../kit/noun.ts';
import { withExamples } from '../kit/usage.ts';

type Format = 'text' | 'json' | 'ndjson' | 'prometheus';

const describe = ({ up, down, rebates, oldestSeconds, unknown, connected, requests = 0 }: Snapshot) =>
  joined(
    [
      t(
        `上分 ${up ?? '?'}  下分 ${down ?? '?'}  回红 ${rebates ?? '?'}`,
        `top-ups ${up ?? '?'}  withdrawals ${down ?? '?'}  rebates ${rebates ?? '?'}`,
      ),
      oldestSeconds !== null && joined([t('最久', 'oldest'), formatWait(oldestSeconds * 1000)]),
      unknown !== 0 && t(`结果不明 ${unknown ?? '?'}`, `unknown ${unknown ?? '?'}`),
      requests !== 0 && t(`待批 ${requests ?? '?'}`, `requests ${requests ?? '?'}`),
      connected ? t('已连接', 'connected') : t('离线', 'offline'),
    ],
    '  ',
  );

function print({ io }: Context, session: Session, state: Snapshot, format: Format): Promise<void> {
  if (format === 'text') return io.print(joined([displayTime(state.time), describe(state)], '  '));
  return io.write(
    format === 'prometheus'
      ? prometheusText(session, state)
      : `${JSON.stringify({ ...state, time: isoTime(state.time) })}\n`,
  );
}

async function follow(context: Context, session: Session, format: Format): Promise<void> {
  const { io, host, cleanUps } = context;
  const live = format === 'text' && io.streams.stdout.isTTY && io.streams.env.TERM !== 'dumb';
  const pending = pendingWatch(session);
  await session.manageHub.keepConnected();
  await new Promise<void>((resolve, reject) => {
    let last = '';
    const show = () => {
      const counts = pending.counts.get();
      if (!counts) return;
      if (counts.error instanceof SignedOutError) return reject(counts.error);
      const state = snapshotOf(session, counts);
      const signature = JSON.stringify({ ...state, time: 0, oldestSeconds: 0 });
      if (live) io.write(`\r${clockTime(state.time)}  ${io.say(describe(state))}\x1b[K`).catch(reject);
      else if (signature !== last) print(context, session, state, format).catch(reject);
      last = signature;
    };
    const ticker = live ? setInterval(show, 1000) : undefined;
    cleanUps.push(
      pending.counts.subscribe(show),
      pending.connected.subscribe(show),
      pending.start(),
      host.onInterrupt(resolve),
      () => clearInterval(ticker),
    );
    if (host.onOutputClosed) cleanUps.push(host.onOutputClosed(resolve));
    void io.closed.then(resolve);
  });
  if (live) await io.write('\n');
}

export const watch: Define = (command, context) => {
  const { io } = context;
  withExamples(
    command,
    context,
    'watch --json',
    'watch --once --max-count 20 --max-age 10m',
    'watch --format prometheus',
  )
    .addOption(
      new Option(
        '--format <format>',
        io.say(t('输出格式；prometheus 只输出一次', 'The output format; prometheus prints once')),
      ).choices(['text', 'json', 'ndjson', 'prometheus']),
    )
    .addOption(new Option('--json', io.say(t('每行一个 JSON 对象', 'One JSON object to a line'))).conflicts('format'))
    .option('--once', io.say(t('输出一次后结束', 'Print once and end')));
  addFieldFlags(command, context, thresholdFields).action(async (flags) => {
    const format: Format = flags.json ? 'json' : (flags.format ?? 'text');
    const once = flags.once || format === 'prometheus';
    const thresholds = parseFilterFlags(thresholdFields, flags, new Date());
    if (!once && Object.keys(draftFromFlags(thresholdFields, flags)).length > 0)
      throw new InputError(t('阈值需要 --once', 'Thresholds need --once'));
    const session = openSession(context);
    if (!once) return follow(context, session, format);

    const [counts] = await Promise.all([readPendingCounts(session), session.manageHub.keepConnected()]);
    const state = snapshotOf(session, counts);
    // A collector takes silence for a failure.
    if (format !== 'prometheus' && state.unknown === 0 && !state.requests) io.noNews();
    if (!(counts.error instanceof SignedOutError) || format === 'prometheus')
      await print(context, session, state, format);
    if (counts.error) throw counts.error;
    for (const crossed of crossedThresholds(state, counts, thresholds)) {
      io.note(crossed);
      context.exitCode = exitCodes.checkFailed;
    }
  });
};
