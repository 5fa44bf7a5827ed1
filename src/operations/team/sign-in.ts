import { isLoopback } from '../../api/http/proxy.ts';
import { isFromSandbox } from '../../api/http/tokens.ts';
import { GuardError, InputError } from '../../domain/errors.ts';
import { parseServerUrl } from '../../domain/server.ts';
import { type Field, field } from '../../engine/declare/fields.ts';
import { defineForm } from '../../engine/declare/form.ts';
import { Session, type SessionOptions } from '../../engine/session.ts';
import { checkProfileName, demoProfile, type Profile } from '../../state/profiles.ts';
import { joined, t } from '../../text/phrase.ts';

const shortestPassword = 6;

export function checkPassword(text: string): string {
  if (!text) throw new InputError(t('password不能为空', 'The password is required'));
  if (text.length < shortestPassword) {
    throw new InputError(t('密码长度必须大于6位', 'The password needs at least 6 characters'));
  }
  return text;
}

const password: Field<string> = { label: t('密码', 'Password'), kind: 'secret', parse: checkPassword };

export const signInForm = defineForm({
  title: t('登录', 'Sign in'),
  fields: {
    loginName: field.text(t('用户名', 'Username'), { required: t('username不能为空', 'The username is required') }),
    loginPwd: password,
    loginCode: field.text(t('验证码', 'Code'), { hint: t('没有可留空', 'if you have one') }),
  },
});

const serverUrl: Field<string> = {
  label: t('服务器', 'Server'),
  kind: 'text',
  hint: 'https://…',
  parse(text) {
    if (!text.trim()) throw new InputError(t('请输入服务器地址', 'Enter the address of the server'));
    return parseServerUrl(text);
  },
};

export const connectForm = defineForm({
  title: t('连接服务器', 'Connect to a server'),
  fields: { url: serverUrl, ...signInForm.fields },
});

/** The commands that print one server's secrets are not kept for another. */
const settingsFor = (url: string, stored: Profile | undefined) =>
  Object.fromEntries(
    Object.entries(stored?.settings ?? {}).filter(([key]) => stored?.url === url || !key.endsWith('-command')),
  );

/** A session for a profile that may not be stored yet; signing in stores it. */
export function sessionAt(
  name: string,
  url: string,
  allowHttp: boolean,
  options: SessionOptions,
  settings: Profile['settings'] = {},
): Session {
  const stored = options.profiles.find(checkProfileName(name));
  const profile = {
    url,
    username: stored?.username ?? '',
    settings: { ...settingsFor(url, stored), ...settings },
    allowHttp: allowHttp || (stored?.url === url && stored.allowHttp) || undefined,
  };
  return new Session(name, profile, options);
}

const sandboxAccount = { loginName: 'admin', loginPwd: 'sandbox123', loginCode: '' };

/** By the server's own word: neither a profile's name nor loopback proves it, since a tunnel ends there too. */
export const isSandbox = ({ api }: Session): boolean => isFromSandbox(api.options.tokens.current());

/** Someone who signs out of the demo has never been told how to get back in. */
export const demoHint = ({ name, profile }: Session) =>
  name === demoProfile && isLoopback(new URL(profile.url))
    ? joined([t('沙盒账号：', 'Sandbox account: '), `${sandboxAccount.loginName} / ${sandboxAccount.loginPwd}`], '')
    : undefined;

/** The demo keeps to its own profile, and never makes that the current one. */
export async function signInToSandbox(url: string, options: SessionOptions): Promise<Session> {
  const stored = options.profiles.find(demoProfile);
  if (stored && !isLoopback(new URL(stored.url))) {
    throw new GuardError(
      t(
        `配置 sandbox 指向 ${stored.url}，演示不会改动它`,
        `The profile sandbox points at ${stored.url}; the demo will not touch it`,
      ),
    );
  }
  const session = sessionAt(demoProfile, url, false, options);
  await session.signIn(sandboxAccount, { mayBecomeCurrent: false });
  return session;
}
