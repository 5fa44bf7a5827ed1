import { expect, test } from 'vitest';
import { openScreen } from '../support/console.jsx';

test('the super admin is first, and the setup code fits a small terminal whole', async () => {
  const { screen } = await openScreen('AdminerManage', /超级管理员.*admin[\s\S]*管理员账号1.*night/);
  expect(screen.text()).not.toContain('SANDBOX');
  screen.type('t');
  await screen.sees('SANDBOXSANDBOX23');
  expect(screen.text().match(/^┃ [█▀▄ ]{33}/gm)).toHaveLength(17);
});
