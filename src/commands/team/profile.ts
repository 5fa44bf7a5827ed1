import { masked } from '../../domain/secrets.ts';
import { columnsOf, noNames } from '../../engine/declare/columns.ts';
import { option } from '../../engine/declare/options.ts';
import { onePage } from '../../engine/export/formats.ts';
import { journalChange } from '../../operations/team/policy/profile-changes.ts';
import { checkSetting, profileSettings } from '../../state/settings.ts';
import { t } from '../../text/phrase.ts';
import { profileName, sessionOptions } from '../kit/connection.ts';
import type { Define } from '../kit/noun.ts';
import { addRowFlags } from '../kit/output-flags.ts';
import { writeRows } from '../kit/rows.ts';
import { verbsOf } from '../kit/usage.ts';

const column = columnsOf<{
  name: string;
  url: string;
  username: string;
  current: boolean;
  signedIn: boolean;
  settings: object;
}>();
const tick = [option(true, 'yes', '✓'), option(false, 'no', '')];

const columns = [
  column.choice('current', t('当前', 'Current'), tick),
  column.id('name', t('配置', 'Profile')),
  column.text('url', t('服务器', 'Server')),
  column.text('username', t('用户名', 'Username')),
  column.choice('signedIn', t('已登录', 'Signed in'), tick),
  column.choice('settings', t('设置', 'Settings'), [], {
    rank: 1,
    cell: ({ settings }) => ({
      text: Object.entries(settings)
        .map((entry) => entry.join('='))
        .join(' '),
    }),
  }),
];

/** A command that prints a secret may well contain it. */
const withoutCommands = (settings: Record<string, string>) =>
  Object.fromEntries(Object.entries(settings).map(([key, text]) => [key, key.endsWith('-command') ? masked : text]));

export const profile: Define = (parent, context) => {
  const { io } = context;
  const store = () => sessionOptions(context).profiles;
  const verb = verbsOf(parent, context, 'list', 'set read-only true');

  addRowFlags(verb('list', t('列出配置', 'List the profiles'), '--json'), context).action((flags) => {
    const { current, profiles } = store().read();
    const rows = Object.entries(profiles).map(([name, { url, username, tokens, settings }]) => ({
      name,
      url,
      username,
      current: name === current,
      signedIn: tokens !== undefined,
      settings: withoutCommands(settings),
    }));
    const cellContext = async () => noNames(new Date());
    return writeRows(context, flags, { columns, pages: onePage(rows), cellContext });
  });

  verb('use', t('设为当前配置', 'Make a profile the current one'), 'prod')
    .argument('<name>')
    .action((name: string) =>
      store().updateProfile(name, (_profile, config) => {
        config.current = name;
      }),
    );

  const keys = Object.entries(profileSettings).map(([key, { about }]) => `  ${key.padEnd(23)}${io.say(about)}`);
  verb(
    'set',
    t('修改本人配置里的一项设置；值为空则清除', 'Change a setting of your profile; an empty value unsets it'),
    'lang en',
  )
    .argument('<key>')
    .argument('<value>')
    .addHelpText('after', ['', io.say(t('设置：', 'Settings:')), ...keys].join('\n'))
    .action(async (key: string, value: string) => {
      const text = checkSetting(key, value);
      const name = profileName(context, store());
      const stored = store().find(name);
      if (stored) await journalChange(sessionOptions(context), name, stored, { ...stored.settings, [key]: text });
      store().updateProfile(name, ({ settings }) => {
        if (text === '') delete settings[key];
        else settings[key] = text;
      });
    });

  verb('remove', t('删除配置及其登录', 'Remove a profile and its sign-in'), 'old')
    .argument('<name>')
    .action(async (name: string) => {
      const stored = store().find(name);
      if (stored) await journalChange(sessionOptions(context), name, stored, undefined);
      store().updateProfile(name, (_profile, config) => {
        delete config.profiles[name];
        if (config.current === name) delete config.current;
      });
    });
};
