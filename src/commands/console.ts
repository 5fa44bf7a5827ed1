import { explain, GuardError, InputError } from '../domain/errors.ts';
import { parseId } from '../domain/ids.ts';
import type { ConsoleRequest } from '../engine/console-request.ts';
import type { Session } from '../engine/session.ts';
import { signInToSandbox } from '../operations/team/sign-in.ts';
import { labelled, t } from '../text/phrase.ts';
import { adopt, findSession, policyOf, profileName, sessionOptions } from './kit/connection.ts';
import type { Context } from './kit/context.ts';
import type { Define } from './kit/noun.ts';
import { withExamples } from './kit/usage.ts';

function requireTerminal({ io, flags }: Context): void {
  const { stdin, stdout, stderr, env } = io.streams;
  if (flags.debug && stderr.isTTY) {
    throw new InputError(
      t('日志会弄乱屏幕；请加上 2> wire.log', 'The log would be written over the screen; add 2> wire.log'),
    );
  }
  if (stdin.isTTY && stdout.isTTY && env.TERM !== 'dumb') return;
  throw new InputError(
    t(
      '控制台需要全屏终端（SSH 请加 -t）；脚本命令见 lotdesk --help',
      'The console needs a full-screen terminal (ssh -t); for scripts, see lotdesk --help',
    ),
  );
}

async function demoSession(context: Context): Promise<Session> {
  const options = sessionOptions(context);
  const url = await context.host.sandbox.attach(options.folders.sandbox).catch((error) => {
    throw new GuardError(labelled(t('沙盒未能启动', 'The sandbox did not start'), explain(error)));
  });
  return adopt(context, await signInToSandbox(url, options));
}

function show(
  context: Context,
  session: Session | undefined,
  at: Pick<ConsoleRequest, 'route' | 'uid'> = {},
): Promise<void> {
  const options = sessionOptions(context);
  return context.host.openConsole({
    session,
    options,
    profileName: profileName(context, options.profiles),
    language: context.io.language ?? 'zh',
    openDemo: () => demoSession(context),
    adopt: (made) => adopt(context, made),
    ...at,
  });
}

export async function openConsole(context: Context, at?: Pick<ConsoleRequest, 'route' | 'uid'>): Promise<void> {
  requireTerminal(context);
  await policyOf(context).load();
  return show(context, findSession(context), at);
}

export const demo: Define = (command, context) => {
  withExamples(command, context, 'demo', 'demo --lang en').action(async () => {
    requireTerminal(context);
    context.io.note(t('正在启动沙盒…', 'Starting the sandbox…'));
    await show(context, await demoSession(context));
  });
};

export const open: Define = (command, context) => {
  withExamples(command, context, 'open UpDownScore/1', 'open Bet --uid 10001')
    .argument('<route>', 'Home, UpDownScore/1, BackWater, …')
    .option('--uid <id>', context.io.say(t('预填的玩家 ID', 'The player to filter by')))
    .action((route: string, { uid }: { uid?: string }) =>
      openConsole(context, { route, uid: uid === undefined ? uid : parseId(uid) }),
    );
};
