import { type Admin, addAdmin, listAdmins, readTwoFactor, saveAdmin } from '../../api/team/admins.ts';
import { existing, InputError, RefusedError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { pageOf } from '../../domain/paging.ts';
import { masked } from '../../domain/secrets.ts';
import { asFarAsRead, findAmong, mapRows } from '../../domain/unreadable.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { type Field, field } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { verb } from '../../engine/declare/verb.ts';
import { type AnyEditor, defineCreator, defineEditor } from '../../engine/edit/editor.ts';
import { doneMessages, editLabel, nameRequired } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { joined, t } from '../../text/phrase.ts';
import { type Qr, qrOf } from '../../text/qr.ts';
import { checkPassword } from './sign-in.ts';

/** It follows the sign-in form's rule: a shorter one could never be used. */
const password: Field<string> = {
  ...field.secret(t('登录密码', 'Password'), { hint: t('至少 6 位', 'at least 6 characters'), flag: 'password' }),
  parse(text) {
    if (/^\*+$/.test(text)) throw new InputError(t('密码不能全是星号', 'The password cannot be only asterisks'));
    return checkPassword(text);
  },
};

const adminFields = {
  name: field.text(t('昵称', 'Nickname'), { required: nameRequired, maxLength: 50 }),
  loginName: field.text(t('登录账号', 'Login'), {
    required: t('登录账号不能为空', 'The login is required'),
    maxLength: 50,
  }),
  loginPwd: password,
};

/** Whoever gives a sign-in its password can use it, which bears on whose requests it may approve. */
const notingPassword: AnyEditor['amend'] = (_session, plan, typed, stored) => {
  const signIn = typed.loginPwd ? (typed.loginName ?? stored.loginName) : undefined;
  return { ...plan, changes: plan.changes.map((change) => ({ ...change, journal: { ...change.journal, signIn } })) };
};

const adminCreator = defineCreator({
  action: 'admins.add',
  title: t('添加管理员账号', 'Add an admin account'),
  list: ({ api }) => asFarAsRead(listAdmins(api)),
  fields: adminFields,
  amend: notingPassword,
  save: ({ api }, values) => addAdmin(api, values),
  messages: doneMessages,
});

export function adminEditor(id: Id) {
  const title = joined([t('管理员编号', 'Admin no.'), id]);
  return defineEditor({
    action: 'admins.set',
    title,
    id,
    read: async ({ api }) => existing(await findAmong(listAdmins(api), (admin) => admin.id === id), title),
    fields: adminFields,
    amend: notingPassword,
    save: ({ api }, fresh, changes) => saveAdmin(api, fresh, changes),
    messages: doneMessages,
  });
}

type PlacedAdmin = Admin & { place: number; superAdmin: boolean };

const column = columnsOf<PlacedAdmin>();
const superAdmin = option(true, 'super', t('超级管理员', 'Super admin'), 'strong');

export const adminList = defineList({
  title: t('登录设置', 'Admin accounts'),
  verb: verb('list', t('列出管理员账号', 'List the admin accounts')),
  filters: {},
  columns: [
    column.choice('superAdmin', t('身份', 'Role'), [superAdmin], {
      rank: 8,
      cell: ({ place }) =>
        place
          ? { text: t(`管理员账号${place}`, `Admin account ${place}`) }
          : { text: superAdmin.label, tone: 'strong' },
    }),
    column.id('id', t('编号', 'No.')),
    column.text('name', adminFields.name.label, { rank: 7 }),
    column.text('loginName', adminFields.loginName.label, { rank: 9 }),
    column.derived('loginPwd', password.label, () => ({ text: masked, tone: 'muted' }), { rank: 1 }),
  ],
  id: ({ id }) => id,
  editors: [
    {
      key: 'e',
      label: editLabel,
      editor: ({ id }) => adminEditor(id),
      fields: adminFields,
      verbs: [verb('set <id>', t('修改管理员账号', 'Change an admin account'), '2 --name 晚班', '2 --password-stdin')],
    },
    {
      key: 'n',
      editor: adminCreator,
      fields: adminFields,
      verbs: [verb('add', adminCreator.title, '--name 白班 --login-name day --password-stdin')],
    },
  ],
  fetch: async ({ api }, _filter, page) =>
    pageOf(
      await asFarAsRead(
        mapRows(listAdmins(api), (admin, place): PlacedAdmin => ({ ...admin, place, superAdmin: place === 0 })),
      ),
      page,
    ),
});

export const twoFactorTitle = t('两步验证设置码', 'Two-factor setup code');
export const twoFactorAdvice = t(
  '用验证器应用扫码，或手动输入密钥。不要让他人看到。',
  'Scan it with an authenticator app, or type the key in. Let nobody else see it.',
);

export async function twoFactorSetup({ api, profile }: Session): Promise<Qr & { key: string }> {
  const { manualEntryKey, resourceUrl } = await readTwoFactor(api);
  const key = manualEntryKey.replace(/\s/g, '');
  if (!key) throw new RefusedError(t('服务器没有给出密钥', 'The server gave no key'));
  const link = /^otpauth:\/\//i.test(resourceUrl)
    ? resourceUrl
    : `otpauth://totp/lotdesk:${encodeURIComponent(profile.username)}?secret=${encodeURIComponent(key)}`;
  return { key, ...(await qrOf(link)) };
}
