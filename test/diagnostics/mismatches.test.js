import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { envelope } from '../../src/sandbox/server/router.ts';
import { faults, openDesk } from '../support/desk.js';
import { attempt, saying } from '../support/edits.js';
import { differing, finding } from './support.js';

const answering = (reply) => (run, _request, world) => run() && reply(world);

test('a legacy code of 0 and a saved row are successes', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/SetJoinGroup/, answering(faults.replyWith(200, '{"code":0,"data":0}')));
  expect(await attempt(desk, 'groups set-join-message --text 你好 --json')).toEqual([0, saying('"done"')]);
  desk.sandbox.faults.add(
    /account\/updateing/,
    answering((world) => envelope(world, 200, { id: 2, name: '夜班' })),
  );
  expect(await attempt(desk, 'admins set 2 --password-stdin --json', { stdin: 'secret-77\n' })).toEqual([
    0,
    saying('"done"'),
  ]);
});

test('a risk cancel is not sent if the legacy list has the id for another request', async () => {
  const desk = await openDesk();
  const [shared, own, unlisted] = [10001, 10002, 10003].map((player) => desk.withdrawal(player, 10.5));
  const risk = (id) => attempt(desk, `orders risk --kind down ${id} --reason x --lang en`);
  desk.world.quirks.requestsApart = [Number(shared)];
  expect([await risk(shared), desk.posts(/SaveUpDown/)]).toEqual([[1, saying('legacy list')], []]);
  expect((await risk(own))[0]).toBe(0);
  desk.sandbox.faults.add(/UpDownScore\/List/, faults.replyWith(404));
  expect((await risk(unlisted))[0]).toBe(0);
});

test('doctor sees a state filter that gives other rows, and a hub that refuses its heartbeat', async () => {
  const desk = await openDesk({ days: 2, pending: true });
  desk.sandbox.hubs.methods.delete('manage heartbeat');
  const swapping = (run, { url }) => {
    url.searchParams.set('state', '1');
    return run();
  };
  desk.sandbox.faults.add(/rebate\/list.*state=0/, swapping, Number.POSITIVE_INFINITY);
  const result = await desk.run('doctor --json --lang en');
  expect(differing(result)).toEqual([expect.stringMatching(/^state: .*rebates state=0$/), saying('heartbeat: ')]);
  expect(finding(result, 'hubs', 'manage-hub').status).toBe('holds');
});

test('odds take three decimals, and an upload is announced', async () => {
  const desk = await openDesk();
  expect((await attempt(desk, 'plays set-odds 1 大 --odds 1.955'))[0]).toBe(0);
  expect((await desk.run('plays odds 1 --json')).json[0].odds).toBe(1.955);
  const image = join(desk.folder, 'a.gif');
  writeFileSync(image, 'GIF89a');
  expect(await attempt(desk, `support set 1 --avatar ${image}`)).toEqual([0, saying('上传成功')]);
});
