// Commander's own words, in Chinese.
import { type Command, Help, type Option } from 'commander';
import { cleanLines } from '../../text/clean.ts';
import { joined, type Phrase, shortened, t } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import type { Io } from './io.ts';

const chinese: [RegExp, string][] = [
  [/^error: unknown command/, '没有这个命令：'],
  [/^error: unknown option/, '没有这个选项：'],
  [/^error: required option (.*) not specified/, '缺少选项 $1'],
  [/^error: missing required argument/, '缺少参数'],
  [/^error: option (.*) argument missing/, '选项 $1 缺少值'],
  [/^error: option (.*) argument (.*) is invalid\. Allowed choices are/, '选项 $1 不能是 $2，可用：'],
  [/^error: option (.*) cannot be used with option (.*)/, '选项 $1 不能与 $2 同用'],
  [/^error: too many arguments.*/, '参数太多'],
  [/Did you mean (?:one of )?(.*)\?/, '是不是 $1？'],
  [/^Usage:$/, '用法：'],
  [/^Options:$/, '选项：'],
  [/^Global Options:$/, '全局选项：'],
  [/^Commands:$/, '命令：'],
  [/^Arguments:$/, '参数：'],
];

const required = new WeakSet<Option>();

/** Reads that change something after all, and say what in their own sentence. */
export const leavesTrace = new WeakSet<Command>();

/** For a flag whose field says so itself when it is left out. */
export function markRequired({ options }: Command, flag: string): void {
  for (const option of options) if (option.long === `--${flag}`) required.add(option);
}

export const isRequired = (option: Option): boolean => option.mandatory || required.has(option);

const has = ({ options }: Command, flag: string) => options.some(({ long }) => long === flag);

export const isWrite = (command: Command): boolean => has(command, '--dry-run');

/** Its flags tell a write from a read. The few commands that have neither say it in their own sentence. */
function describeCommand(command: Command): Phrase {
  const sentence = t(command.description().replace(/。?$/, '。'), command.description().replace(/\.?$/, '. '));
  if (isWrite(command))
    return joined(
      [
        sentence,
        t(
          '这是修改：会记入操作日志，--dry-run 可先看计划。',
          'This makes a change, which is journalled; --dry-run shows it first.',
        ),
      ],
      '',
    );
  return has(command, '--json') && !leavesTrace.has(command)
    ? joined([sentence, t('不做任何修改。', 'It changes nothing.')], '')
    : sentence;
}

export function localize(program: Command, io: Io): void {
  const translated = (text: string) =>
    io.say(
      t(
        chinese.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text),
        text,
      ),
    );
  program
    .configureOutput({
      writeOut: (text) => io.out.write(text),
      writeErr: (text) => io.err.write(text),
      outputError: (text, write) => write(cleanLines(io.say(shortened(translated(text))))),
    })
    .configureHelp({
      showGlobalOptions: true,
      styleTitle: translated,
      commandDescription: (command) => io.say(describeCommand(command)),
      optionDescription(option) {
        const text = Help.prototype.optionDescription.call(this, option);
        return isRequired(option) ? `${io.say(t('必填。', 'Required. '))}${text}` : text;
      },
    })
    .helpOption('-h, --help', io.say(t('显示帮助', 'Show help')))
    .helpCommand(false);
}

/** Adds examples to a command's help; each is given without the leading `lotdesk`. */
export function withExamples(command: Command, { io }: Context, ...examples: string[]): Command {
  return command.addHelpText(
    'after',
    ['', io.say(t('示例：', 'Examples:')), ...examples.map((line) => `  lotdesk ${line}`)].join('\n'),
  );
}

/** Makes a subcommand, given as `set <id>`, with the arguments of its examples. */
export type AddVerb = (usage: string, about: Phrase, ...examples: string[]) => Command;

/** `examples` are the noun's own, each beginning with a verb. */
export function verbsOf(parent: Command, context: Context, ...examples: string[]): AddVerb {
  const whole = (line: string) => `${parent.name()} ${line}`.trim();
  withExamples(parent, context, ...examples.map(whole));
  return (usage, about, ...given) => {
    const lines = (given.length > 0 ? given : ['']).map((line) => whole(`${usage.split(' ')[0]} ${line}`));
    return withExamples(parent.command(usage).description(context.io.say(about)), context, ...lines);
  };
}
