import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDesk, temporaryFolder } from '../support/desk.js';

export const hour = 3_600_000;

/** Two accounts on one host: `desk.run` is admin's, and `desk.night` is the night operator's. */
export async function openTeam(rules = '', options = {}) {
  const desk = await openDesk(options);
  const [teamFolder, other] = [temporaryFolder(), temporaryFolder()];
  const env = { LOTDESK_CONFIG_DIR: other };
  const night = (line, given) => desk.run(line, { ...given, env });
  await night(`login --url ${desk.sandbox.url} --username night --password-stdin`, { stdin: 'sandbox123' });
  const policyPath = join(desk.folder, 'policy.yaml');
  async function setPolicy(text) {
    writeFileSync(policyPath, `state-dir: ${teamFolder}\n${text}`);
    await desk.options.policy.load();
  }
  if (rules !== null) await setPolicy(rules);
  return { ...desk, night, teamFolder, policyPath, setPolicy };
}

export const send = (user, amount, more = '') =>
  `points send --user ${user} --amount ${amount} --yes --json ${more}`.trim();

export const first = ({ json }) => json.results[0];
