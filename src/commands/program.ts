import { Command, CommanderError } from 'commander';
import { InputError } from '../domain/errors.ts';
import { decodable } from '../domain/typed.ts';
import { t } from '../text/phrase.ts';
import type { Context, GlobalFlags, Host } from './kit/context.ts';
import { exitCodes, reportError, reportLostOutput } from './kit/exit.ts';
import { Io, type Streams } from './kit/io.ts';
import { isWrite, localize, withExamples } from './kit/usage.ts';
import { nouns } from './nouns.ts';

function withGlobalFlags(command: Command, io: Io): Command {
  localize(command, io);
  return command
    .exitOverride()
    .option('--profile <name>', io.say(t('使用哪个配置', 'The profile to use')))
    .option('--lang <zh|en>', io.say(t('界面语言', 'The language')))
    .option('--read-only', io.say(t('拒绝一切修改', 'Refuse every write')))
    .option('--timeout <seconds>', io.say(t('每个请求的时限，默认 30', 'The limit for each request; 30 by default')))
    .option(
      '--quiet',
      io.say(t('只在有新情况时输出；同一件事每小时最多提一次', 'Print only news, and the same news at most hourly')),
    )
    .option('--debug', io.say(t('在 stderr 输出通信日志（隐去密钥）', 'Log the wire on stderr, secrets masked')));
}

function chooseLanguage(io: Io, flag: string | undefined): void {
  const chosen = flag ?? (io.streams.env.LOTDESK_LANG || undefined);
  const language = /^(zh|en)(?![a-z])/i.exec(chosen ?? '')?.[1]?.toLowerCase();
  if (language === 'zh' || language === 'en') io.language = language;
  else if (chosen !== undefined) throw new InputError(`语言只能是 zh 或 en / The language is zh or en: ${chosen}`);
}

/** The command tree, with the subcommands of the nouns that `wanted` picks. */
export async function buildProgram(context: Context, wanted: (noun: string) => boolean): Promise<Command> {
  const { io, host } = context;
  const program = withGlobalFlags(new Command('lotdesk'), io)
    .description(
      io.say(
        t('彩票机器人后台。不带命令时打开控制台。', 'The lottery back-office. With no command, it opens the console.'),
      ),
    )
    .version(host.version, '--version', io.say(t('显示版本', 'Show the version')));
  withExamples(program, context, 'demo', 'orders list --kind up --json');
  for (const { name, about, load } of nouns) {
    const command = program.command(name).description(io.say(about));
    if (wanted(name)) (await load())(command, context);
  }
  return program;
}

async function dispatch(context: Context, argv: string[]): Promise<void> {
  if (argv[0] === '__complete') {
    const { printCompletions } = await import('./kit/completion.ts');
    chooseLanguage(context.io, undefined);
    return printCompletions(context, argv.slice(1), await buildProgram(context, (name) => argv.includes(name)));
  }
  // A first pass finds the language and the noun, which the real one needs before it can be built.
  const firstPass = withGlobalFlags(new Command(), context.io);
  const { operands, unknown } = firstPass.parseOptions(argv);
  context.flags = firstPass.opts<GlobalFlags>();
  chooseLanguage(context.io, context.flags.lang);
  if (context.flags.quiet) context.io.beQuiet();
  argv.forEach(decodable);
  if (operands.length + unknown.length === 0) return (await import('./console.ts')).openConsole(context);

  const noun = operands[0] === 'help' ? operands[1] : operands[0];
  // Alone, a mistyped noun gets a suggestion; with --help it would get the general help.
  const isMistyped = noun !== undefined && !nouns.some(({ name }) => name === noun);
  const words = isMistyped ? [noun] : operands[0] === 'help' ? [...operands.slice(1), '--help'] : argv;
  const program = await buildProgram(context, (name) => name === noun);
  if (noun !== 'sandbox' && noun !== 'completion')
    program.hook('preAction', async () => (await import('./kit/connection.ts')).pinProfile(context));
  program.hook('preAction', (_program, command) => {
    context.mayWrite = isWrite(command) && !command.opts().dryRun;
  });
  await program.parseAsync(words, { from: 'user' });
}

/** Runs one command line and returns its exit code. */
export async function startProgram(argv: string[], streams: Streams, host: Host): Promise<number> {
  const context: Context = { io: new Io(streams), host, flags: {}, argv, exitCode: exitCodes.done, cleanUps: [] };
  try {
    await dispatch(context, argv);
  } catch (error) {
    if (error instanceof CommanderError) context.exitCode = error.exitCode === 0 ? exitCodes.done : exitCodes.usage;
    else context.exitCode = reportError(context.io, error) || context.exitCode;
  }
  const printed = context.io.end(context.exitCode);
  for (const cleanUp of context.cleanUps.reverse()) await cleanUp();
  await printed;
  return reportLostOutput(context.io, context.exitCode, context.mayWrite ?? false);
}
