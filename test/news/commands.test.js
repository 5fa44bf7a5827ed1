import { expect, test } from 'vitest';
import { fileWith, pngFile } from '../settings/support.js';
import { faults, openDesk } from '../support/desk.js';
import { attempt, listed, rowOf, saying, sent, writes } from '../support/edits.js';

test.each([false, true])(
  'an announcement is added, edited, pinned and deleted (PascalCase: %s)',
  async (pascalCase) => {
    const desk = await openDesk({ quirks: { pascalCase } });
    const html = '<P class=a>一&nbsp;二\r\n</P>\n';
    await attempt(desk, `announcements add --title 通知 --content-file ${fileWith(desk, 'n.html', html)}`);
    expect(sent(desk)).toEqual([['agent-notice', { id: 0, key: '通知', value: html }]]);
    expect((await attempt(desk, 'announcements set 4 --title 新通知'))[0]).toBe(0);
    expect(rowOf(desk, 'announcements', 4)).toMatchObject({ title: '新通知', content: html });

    await attempt(desk, 'announcements pin 2');
    await attempt(desk, 'announcements unpin 1');
    expect(await attempt(desk, 'announcements delete 3')).toEqual([0, saying('删除成功')]);
    expect(await listed(desk, 'announcements list', 'id')).toEqual(['2', '4', '1']);
  },
);

test('an announcement needs a title and content', async () => {
  const desk = await openDesk();
  const [code, said] = await attempt(desk, 'announcements add --content <p>&nbsp;</p>');
  expect([code, writes(desk)]).toEqual([2, []]);
  expect(said).toMatch(/标题不能为空[\s\S]*内容不能为空/);
});

test('an announcement whose reply is lost is found, and not sent again', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/POST \/api\/agent-notice$/, faults.dropReply());
  expect((await attempt(desk, 'announcements add --title 通知 --content 正文'))[0]).toBe(0);
  expect(writes(desk)).toHaveLength(1);
});

test('a new activity is a picture for all games, and jumps only with content', async () => {
  const desk = await openDesk();
  expect(await attempt(desk, 'activities add')).toEqual([2, saying('名称不能为空')]);
  expect((await attempt(desk, `activities add --title 周末 --image ${pngFile(desk)}`))[0]).toBe(0);
  expect(rowOf(desk, 'activities', 3)).toMatchObject({ type: 2, gameType: 0, url: saying('/uploads/') });

  expect(await attempt(desk, 'activities set 3 --jump on')).toEqual([2, saying('内容不能为空')]);
  expect((await attempt(desk, 'activities set 3 --jump on --content 规则 --game-type 2'))[0]).toBe(0);
  expect(rowOf(desk, 'activities', 3)).toMatchObject({
    type: 2,
    contentFlag: 1,
    gameType: 2,
    content: '规则',
    url: saying('/uploads/'),
  });
});

test("an activity's flags survive an edit, and its game type can be cleared", async () => {
  const desk = await openDesk();
  for (const line of ['pin 1', 'set 1 --game-type 0', 'banner 2'])
    expect((await attempt(desk, `activities ${line}`))[0]).toBe(0);
  expect(rowOf(desk, 'activities', 1)).toMatchObject({ is_top: 1, isBanner: 1, gameType: 0, type: 1 });
  await attempt(desk, 'activities delete 1');
  expect(await listed(desk, 'activities list', 'isBanner')).toEqual([true]);
});
