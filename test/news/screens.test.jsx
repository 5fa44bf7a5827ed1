import { expect, test } from 'vitest';
import { keys, openScreen } from '../support/console.jsx';

test("an activity's content is asked for only while it jumps", async () => {
  const { screen } = await openScreen('ActivitySetting', '每日回红');
  screen.type('n');
  await screen.sees('活动图片');
  expect(screen.text()).not.toContain('跳转内容');
  screen.type('周末', keys.tab, keys.tab, keys.tab, ' ', keys.enter);
  await screen.sees(/跳转内容[\s\S]*内容不能为空/);
});
