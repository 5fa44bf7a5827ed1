import { stringify } from 'lossless-json';
import { type Area, type BoundRequest, demand } from '../server/area.ts';
import type { Long, Row } from '../world/database.ts';

/** Base 32. The sandbox never asks for the codes that it gives. */
const twoFactorKey = 'SANDBOXSANDBOX23';

/** A password that is left out stays. Whatever is sent is stored, asterisks too. */
function accountIn({ world, body }: BoundRequest, id: Long): Row {
  const [name, loginName] = [body.string('name'), body.string('loginName')];
  demand(name.trim() && loginName.trim(), '请填写完整');
  demand(!world.db.get('SELECT 1 FROM admins WHERE loginName = ? AND id <> ?', loginName, id), '登录账号已存在');
  if (id && !body.has('loginPwd')) return { name, loginName };
  demand(body.string('loginPwd').length >= 6, '密码长度必须大于6位');
  return { name, loginName, loginPwd: body.string('loginPwd') };
}

export const admins: Area = {
  routes: {
    'GET /api/account/list': ({ world }) =>
      world.db.all("SELECT id, name, loginName, '******' AS loginPwd FROM admins ORDER BY id"),

    'POST /api/account/sup': (request) => Boolean(request.world.db.insert('admins', accountIn(request, 0))),

    'POST /api/account/updateing'(request) {
      const id = request.body.long('id');
      return request.world.db.update('admins', id, accountIn(request, id));
    },

    'POST /api/account/updateing-app-info/{uptype}'({ world, path, body }) {
      world.remember(`appInfo${path.int('uptype')}`, stringify(body.source) ?? '');
      return true;
    },

    'GET /api/system/url': () => ({ result: { manualEntryKey: twoFactorKey }, resourceUrl: '' }),
  },
};
