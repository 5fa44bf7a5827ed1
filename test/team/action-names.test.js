import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { actionName } from '../../src/operations/team/action-names.ts';
import { openDesk } from '../support/desk.js';
import { attempt, listed } from '../support/edits.js';

const source = new URL('../../src/', import.meta.url);
const code = readdirSync(source, { recursive: true })
  .filter((path) => /^(operations|commands|screens|engine\/journal).*\.tsx?$/.test(path))
  .map((path) => readFileSync(new URL(path, source), 'utf8'))
  .join('\n');

/** The actions that are put together, by the fixed part of their template. */
const assembled = {
  '.delete': ['announcements.delete', 'activities.delete'],
  'groups.': ['groups.open', 'groups.close'],
  'lottery.': ['lottery.mute', 'lottery.unmute', 'lottery.ban', 'lottery.unban'],
};

test('every action that the source can journal has a name in both languages', () => {
  const literals = [...code.matchAll(/'([a-z-]+\.[a-z-]+)'/g)].map(([, action]) => action);
  const templates = [...code.matchAll(/action: `(.*?)`/g)].map(([, text]) => text.replace(/\$\{.*\}/, ''));
  const actions = [
    ...literals.filter((word) => !/\.(json|db|lock|html|csv|xlsx|yaml|png|txt)$/.test(word)),
    ...templates.flatMap((fixed) => assembled[fixed] ?? fixed),
    'api',
  ];
  expect(new Set(actions).size).toBeGreaterThan(60);
  expect(actions.filter((action) => !/\p{Script=Han}/u.test(actionName(action).zh ?? ''))).toEqual([]);
});

test('a table names the action, JSON keeps its code, and either filters', async () => {
  const desk = await openDesk();
  await attempt(desk, 'plays rename 1 --name 新');
  await attempt(desk, 'system set --buy-min 20');
  expect((await desk.run('audit list')).stdout).toContain('改玩法');
  for (const typed of ['plays', '玩法'])
    expect(await listed(desk, `audit list --action ${typed}`, 'action')).toEqual(['plays.set']);
});
