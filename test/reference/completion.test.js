import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { launcher } from '../support/program.js';
import { openPty } from '../support/pty.js';

test.each([
  ['ord', ['orders']],
  ['--lang en orders app', ['approve']],
  ['orders list --kind ', ['up', 'down']],
  ['orders list --kind up --state p', ['pending', 'processed']],
  ['orders list --kind = d', ['down']],
  ['doctor --fi', ['--fields', '--fix']],
  ['doctor --openapi ', []],
  ['doctor --lang ', ['zh', 'en']],
  ['completion ', ['bash', 'zsh', 'fish']],
  ['profile use ', ['default']],
  ['profile set query', ['query-dates']],
])('"%s" completes to %j', async (line, expected) => {
  const { stdout } = await (await openDesk()).run(`__complete ${line}`);
  expect(stdout.match(/^\S+/gm) ?? []).toEqual(expected);
});

const shells = {
  bash: [['--norc'], 'source <(lotdesk completion bash)'],
  zsh: [['-f'], 'autoload -U compinit; compinit -u -D; source <(lotdesk completion zsh)'],
  fish: [['--no-config'], 'lotdesk completion fish | source'],
};

for (const [shell, [flags, load]] of Object.entries(shells)) {
  test.skipIf(spawnSync(shell, ['--version']).error)(
    `Tab completes commands, flags, values and files in ${shell}`,
    async () => {
      const { folder, env } = await openDesk({ signedIn: false });
      symlinkSync(launcher, join(folder, 'lotdesk'));
      writeFileSync(join(folder, 'payouts.csv'), '');
      const PATH = [folder, dirname(process.execPath), process.env.PATH].join(delimiter);
      const screen = openPty([shell, ...flags], { cwd: folder, env: { ...env, PATH, HOME: folder } });
      onTestFinished(screen.close);
      await screen.sees(/\S/);
      screen.type(`${load}; printf 'load%s\\n' ed\r`);
      await screen.sees(/loaded\n\S/);
      for (const [typed, completed] of [
        ['lotdesk orde', 'lotdesk orders'],
        ['appr', 'orders approve'],
        ['--kin', 'approve --kind'],
        ['d', '--kind down'],
        ['--file payo', '--file payouts.csv'],
      ]) {
        screen.type(`${typed}\t`);
        await screen.sees(completed);
      }
      expect(screen.text()).toContain('lotdesk orders approve --kind down --file payouts.csv');
    },
  );
}
