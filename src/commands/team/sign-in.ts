import { readFile } from 'node:fs/promises';
import { explainFileError, InputError } from '../../domain/errors.ts';
import { parseServerUrl } from '../../domain/server.ts';
import { parseForm } from '../../engine/declare/form.ts';
import { sessionAt, signInForm } from '../../operations/team/sign-in.ts';
import { commandSecret } from '../../state/profile-tokens.ts';
import { checkSetting } from '../../state/settings.ts';
import { joined, t } from '../../text/phrase.ts';
import { adopt, chosenProfile, openSession, profileName, sessionOptions } from '../kit/connection.ts';
import type { Define } from '../kit/noun.ts';
import { writeOne } from '../kit/one-object.ts';
import { addOutputFlags } from '../kit/output-flags.ts';
import { ask, readSecret } from '../kit/prompt.ts';
import { withExamples } from '../kit/usage.ts';

interface LoginFlags {
  url?: string;
  username?: string;
  passwordStdin?: boolean;
  code?: string;
  allowHttp?: boolean;
  caFile?: string;
}

/** Node passes over what is not PEM in silence, which would look like a bad certificate. */
async function checkedCaFile(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch((error) => {
    throw new InputError(explainFileError(`--ca-file ${path}`, error));
  });
  if (/-----BEGIN (TRUSTED )?CERTIFICATE-----/.test(text)) return checkSetting('ca-file', path);
  throw new InputError(
    t(`--ca-file ${path} 里没有 PEM 格式的证书`, `--ca-file ${path} holds no certificate in PEM form`),
  );
}

export const login: Define = (command, context) => {
  const { io } = context;
  withExamples(
    command,
    context,
    'login --url https://admin.example.com --username admin',
    'login --profile night --password-stdin < password.txt',
  )
    .option('--url <url>', io.say(t('服务器地址', "The server's base URL")))
    .option('--username <name>', io.say(t('用户名', 'The username')))
    .option('--password-stdin', io.say(t('从标准输入读取密码', 'Read the password from stdin')))
    .option('--code <code>', io.say(t('验证码', 'The verification code')))
    .option('--allow-http', io.say(t('允许对本机以外的服务器使用明文 http', 'Allow plain http beyond loopback')))
    .option(
      '--ca-file <file>',
      io.say(
        t('信任这个 PEM 文件里的 CA，并存入配置', 'Trust the authorities in this PEM file, and keep it in the profile'),
      ),
    )
    .action(async (flags: LoginFlags) => {
      const options = sessionOptions(context);
      // Without a URL this is signing in again, to the profile in use.
      const name = flags.url ? (chosenProfile(context) ?? 'default') : profileName(context, options.profiles);
      const stored = options.profiles.find(name);
      const askFor = (zh: string, en: string) => (io.canPrompt ? ask(io, t(zh, en)) : '');
      const url = parseServerUrl(flags.url ?? stored?.url ?? (await askFor('服务器：', 'Server: ')));
      const settings: Record<string, string> = flags.caFile ? { 'ca-file': await checkedCaFile(flags.caFile) } : {};
      const session = adopt(context, sessionAt(name, url, flags.allowHttp ?? false, options, settings));
      const loginName = flags.username ?? stored?.username ?? (await askFor('用户名：', 'Username: '));
      const printed = !flags.passwordStdin && (await commandSecret(session.settings, 'password-command'));
      const draft = {
        loginName,
        loginPwd:
          printed || (await readSecret(io, t('密码', 'Password'), flags.passwordStdin ?? false, '--password-stdin')),
        loginCode: flags.code ?? (await commandSecret(session.settings, 'code-command')),
      };
      await session.signIn(parseForm(signInForm, draft, session.now()), { fromCommand: Boolean(printed) });
      if (flags.caFile) options.profiles.updateProfile(name, (profile) => Object.assign(profile.settings, settings));
      io.note(
        t(
          `已以 ${draft.loginName} 登录 ${url}（配置 ${name}）`,
          `Signed in to ${url} as ${draft.loginName} (profile ${name})`,
        ),
      );
    });
};

export const logout: Define = (command, context) => {
  withExamples(command, context, 'logout').action(() => {
    openSession(context).signOut();
    context.io.note(t('已退出登录', 'Signed out'));
  });
};

export const whoami: Define = (command, context) => {
  addOutputFlags(withExamples(command, context, 'whoami --json'), context).action(async (flags) => {
    const session = openSession(context);
    await session.checkSignIn();
    const { url, username } = session.profile;
    const { userID = null, userName = '', userRole = '' } = session.operator.get() ?? {};
    await writeOne(context, flags, {
      data: { profile: session.name, url, username, userID, userName, userRole, readOnly: session.readOnly },
      lines: [joined([session.name, url, username, userName, session.readOnly && t('只读', 'read-only')], '  ')],
    });
  });
};
