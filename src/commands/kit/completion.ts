import { Argument, type Command, type Option } from 'commander';
import { t } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import type { Define } from './noun.ts';
import { withExamples } from './usage.ts';

/** Each script asks `lotdesk __complete` for lines of a word, a tab and a description; with none, it offers files. */
const scripts = {
  bash: `_lotdesk() {
  local word
  COMPREPLY=()
  while IFS=$'\\t' read -r word _; do
    COMPREPLY+=("$word")
  done < <(lotdesk __complete "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _lotdesk lotdesk
`,
  zsh: `#compdef lotdesk
_lotdesk() {
  local -a found
  found=(\${(f)"$(lotdesk __complete "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then
    found=("\${(@)found//$'\\t'/:}")
    _describe lotdesk found
  else
    _files
  fi
}
if [[ $funcstack[1] == _lotdesk ]]; then _lotdesk "$@"; else compdef _lotdesk lotdesk; fi
`,
  fish: `function __lotdesk_complete
    set -l current (commandline -ct)
    set -l found (lotdesk __complete (commandline -opc)[2..-1] "$current" 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c lotdesk -f -a '(__lotdesk_complete)'
`,
};

export const completion: Define = (command, context) => {
  withExamples(
    command,
    context,
    'completion bash >> ~/.bashrc',
    'completion zsh >> ~/.zshrc',
    'completion fish > ~/.config/fish/completions/lotdesk.fish',
  )
    .addArgument(
      new Argument('<shell>', context.io.say(t('zsh 须先运行 compinit', 'In zsh, compinit must have run'))).choices(
        Object.keys(scripts),
      ),
    )
    .action((shell: keyof typeof scripts) => context.io.write(scripts[shell]));
};

// What the completion scripts ask for: the words that may come next.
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
