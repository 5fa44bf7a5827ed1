import { Argument } from 'commander';
import { t } from '../../text/phrase.ts';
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
