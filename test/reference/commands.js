import { PassThrough } from 'node:stream';
import { Io } from '../../src/commands/kit/io.ts';
import { buildProgram } from '../../src/commands/program.ts';

/** The command tree with every noun loaded. `write` gets what it prints. */
export function wholeProgram(language = 'en', write = () => {}) {
  const io = new Io({ stdout: { on() {}, write }, stderr: new PassThrough(), env: {} });
  io.language = language;
  return buildProgram({ io, host: { version: 'test' }, flags: {}, cleanUps: [] }, () => true);
}

/** Every command, the program first, each with the words that reach it and the examples in its help. */
export async function allCommands(language = 'en') {
  let written = '';
  const program = await wholeProgram(language, (text) => (written += text));
  const walk = (command, path) => {
    written = '';
    command.outputHelp();
    const help = written;
    const examples = [...written.matchAll(/^ {2}lotdesk (.*)$/gm)].map(([, line]) => line);
    const options = command.options.filter(({ hidden }) => !hidden);
    return [
      { command, path, name: path.join(' '), examples, options, help },
      ...command.commands.flatMap((child) => walk(child, [...path, child.name()])),
    ];
  };
  return walk(program, []);
}

/** An example's words, up to a pipe or a redirection. */
export function wordsOf(example) {
  const words = example.match(/"[^"]*"|'[^']*'|\S+/g);
  const end = words.findIndex((word) => /^([|<#]|>>?|&&)$/.test(word));
  return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
}

export const operandsOf = ({ registeredArguments }) =>
  registeredArguments.map((one) => {
    const name = one.name() + (one.variadic ? '...' : '');
    return one.required ? `<${name}>` : `[${name}]`;
  });
