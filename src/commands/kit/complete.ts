// What the completion scripts ask for: the words that may come next.
import type { Argument, Command, Option } from 'commander';
import type { Context } from './context.ts';

type Candidate = readonly [word: string, description: string];

const optionsAt = (command: Command): Option[] => [
  ...command.options.filter(({ hidden }) => !hidden),
  ...(command.parent ? optionsAt(command.parent) : []),
];

/** Declared choices, or those that the help spells out as `a | b` or `<a|b>`. */
function choicesOf(input: Option | Argument | undefined): string[] {
  const text = `${input && 'flags' in input ? input.flags : ''} ${input?.description}`;
  return input?.argChoices ?? /[\w-]+(?: ?\| ?[\w-]+)+/.exec(text)?.[0].split(/ ?\| ?/) ?? [];
}

async function profileNames(context: Context): Promise<string[]> {
  const { sessionOptions } = await import('./connection.ts');
  return Object.keys(sessionOptions(context).profiles.read().profiles).filter((name) =>
    /^[\p{L}\p{N}_.-]+$/u.test(name),
  );
}

async function candidates(context: Context, before: string[], current: string, program: Command): Promise<Candidate[]> {
  const plain = (words: string[]) => words.map((word): Candidate => [word, '']);
  let command = program;
  let operands = 0;
  let awaiting: Option | undefined;
  for (const word of before) {
    const child = command.commands.find((one) => one.name() === word);
    // Bash hands over --kind=up as three words.
    if (awaiting) awaiting = word === '=' ? awaiting : undefined;
    else if (word.startsWith('-'))
      awaiting = optionsAt(command).find(({ long, required }) => required && long === word);
    else if (child) command = child;
    else if (word !== 'help') operands++;
  }
  if (awaiting) return plain(awaiting.long === '--profile' ? await profileNames(context) : choicesOf(awaiting));
  if (current.startsWith('-')) {
    return [...optionsAt(command).map(({ long = '', description }): Candidate => [long, description]), ['--help', '']];
  }
  if (command.commands.length > 0)
    return command
      .createHelp()
      .visibleCommands(command)
      .map((one) => [one.name(), one.description()]);
  const argument = command.registeredArguments[operands];
  if (command.parent?.name() !== 'profile') return plain(choicesOf(argument));
  if (argument?.name() === 'key') return plain(Object.keys((await import('../../state/settings.ts')).profileSettings));
  return plain(argument?.name() === 'name' ? await profileNames(context) : []);
}

/** The last of `words` is the one being typed. */
export async function printCompletions(context: Context, words: string[], program: Command): Promise<void> {
  const current = words.at(-1) ?? '';
  for (const [word, description] of await candidates(context, words.slice(0, -1), current, program)) {
    if (word.startsWith(current)) await context.io.write(`${word}${description && `\t${description}`}\n`);
  }
}
