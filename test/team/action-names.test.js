import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { journalAsDone, recordOf } from '../../src/engine/record/entries.ts';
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
  '.add': ['announcements.add', 'activities.add'],
  '.set': ['announcements.set', 'activities.set'],
  '.pin': ['announcements.pin', 'activities.pin'],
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

test('an action that there is not is named, with the nearest', async () => {
  const desk = await openDesk();
  const asked = (action) => desk.run(`audit list --action ${action} --json --lang en`);
  expect(await asked('bogus')).toMatchObject({ code: 2, stderr: expect.stringMatching(/bogus.*orders, transfers/) });
  expect(await asked('points.sned')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/There are: points.send, points.deduct\n/),
  });
  for (const unused of ['points.send', 'orders.run', '送分'])
    expect(await asked(unused)).toMatchObject({ code: 0, json: [] });
});

test('an action that only the journal knows is found, and is no mistake on a day without it', async () => {
  const desk = await openDesk();
  const session = desk.session();
  const record = recordOf(session);
  const when = { profile: session.profile, now: new Date('2026-11-03T12:00:00+08:00') };
  await record.transact(() => journalAsDone(record.journal, when, { action: 'agents.set', label: 'x' }, 'x'));
  expect(await listed(desk, 'audit list --action agents --range 2026-11', 'action')).toEqual(['agents.set']);
  expect(await desk.run('audit list --action agents --json')).toMatchObject({ code: 0, json: [] });
});
