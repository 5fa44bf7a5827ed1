import { resolve } from 'node:path';
import { type Dialect, defaultDialect } from '../api/http/dialect.ts';
import { parsePairings, withPairings } from '../api/http/pairings.ts';
import { ExpectedError, InputError } from '../domain/errors.ts';
import { parseAmount } from '../domain/money.ts';
import { parseWhole } from '../domain/numbers.ts';
import { labelled, type Text, t } from '../text/phrase.ts';

interface Setting<T> {
  about: Text;
  parse(text: string): T;
  /** The text to store, where that is not the text as typed. */
  stored?(text: string): string;
}

const oneOf =
  <const T extends string>(...words: T[]) =>
  (text: string): T => {
    if (words.includes(text as T)) return text as T;
    throw new InputError(t(`只能是 ${words.join('、')}`, `Must be one of ${words.join(', ')}`));
  };

const onOrOff = (text: string) => oneOf('true', 'false')(text) === 'true';
const limit = (text: string) => parseAmount(text, { allowZero: true });
const anyText = (text: string) => text;
const rooted = (text: string) => `/${text.replace(/^\/+/, '')}`;
const prefix = (text: string) => rooted(text).replace(/\/*$/, '/');
const filePath = (about: Text): Setting<string> => ({ about, parse: anyText, stored: (text) => resolve(text) });

const threshold = (zh: string, en: string, max?: number): Setting<number> => ({
  about: t(zh, en),
  parse: (text) => parseWhole(text, { min: 1, max }),
});

function sixNumbers(text: string): number[] {
  const numbers = text.split(',').map((part) => parseWhole(part));
  if (numbers.length !== 6) throw new InputError(t('需要 6 个用逗号分隔的数字', 'Needs six numbers, comma-separated'));
  return numbers;
}

function httpUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InputError(t('需要 http 或 https 网址', 'Needs an http or https URL'));
}

/** Everything that `profile set` knows. */
export const profileSettings = {
  lang: { about: t('界面语言：zh 或 en', 'Language: zh or en'), parse: oneOf('zh', 'en') },
  color: {
    about: t(
      '状态栏的颜色：red、green、yellow、blue、magenta 或 cyan',
      "The status bar's colour: red, green, yellow, blue, magenta or cyan",
    ),
    parse: oneOf('red', 'green', 'yellow', 'blue', 'magenta', 'cyan'),
  },
  'read-only': { about: t('为 true 时拒绝一切修改', 'true refuses every write'), parse: onOrOff },
  'ca-file': filePath(t('信任的 CA 证书（PEM 文件）', 'A PEM file of the certificate authorities to trust')),
  'password-command': {
    about: t('输出密码的命令，用于自动重新登录', 'A command that prints the password, to sign in again unattended'),
    parse: anyText,
  },
  'code-command': { about: t('输出验证码的命令', 'A command that prints the verification code'), parse: anyText },
  'state-dir': filePath(
    t(
      '操作日志、key、锁和搁置的目录；团队可共用',
      'The folder for the journal, keys, locks and holds; a team can share it',
    ),
  ),
  'max-amount': { about: t('单笔上限；更大的留给人工', 'The largest item; a larger one is held'), parse: limit },
  'max-total': { about: t('一批的合计上限', 'The largest total of one batch'), parse: limit },
  'max-count': { about: t('一批的笔数上限', 'The most items in one batch'), parse: parseWhole },
  'max-daily-total': { about: t('每个北京日的合计上限', 'The largest total of one Beijing day'), parse: limit },
  'overdue-minutes': {
    about: t(
      '订单等待多少分钟后再次响铃，默认 10；0 为不响',
      'Minutes of waiting after which the console rings again: 10 unless set, 0 for never',
    ),
    parse: parseWhole,
  },
  'care-session-top-ups': threshold(
    '沉迷迹象：一场之中上分几次，默认 3',
    'A sign of harm: so many top-ups in one session; 3 unless set',
  ),
  'care-session-gap': threshold('停顿多少分钟算另一场，默认 60', 'Minutes of pause that end a session; 60 unless set'),
  'care-night-hours': threshold(
    '0 至 6 点有几个钟头在投注算通宵，默认 4',
    'Bets in so many of the six hours after midnight; 4 unless set',
    6,
  ),
  'care-times-usual': threshold(
    '上分是平时的几倍算大额，默认 5',
    "A top-up so many times the player's usual; 5 unless set",
  ),
  'care-replayed-percent': threshold(
    '取消的下分有百分之几又拿去投注，默认 50',
    'The percentage of a cancelled withdrawal that is staked; 50 unless set',
  ),
  'manage-hub': { about: t('管理 hub 的路径', 'Path of the management hub'), parse: rooted },
  'chat-hub': { about: t('聊天 hub 的路径', 'Path of the chat hub'), parse: rooted },
  'legacy-prefix': { about: t('旧式调用的路径前缀', 'Path prefix of the legacy calls'), parse: prefix },
  'query-dates': {
    about: t('查询日期的写法：beijing 或 utc', 'Query dates: beijing or utc'),
    parse: oneOf('beijing', 'utc'),
  },
  'top-up-inorout': { about: t('表示上分的 inorout 值', 'The inorout value that lists top-ups'), parse: onOrOff },
  'mute-ctype': { about: t('禁言的 ctype', 'The ctype of mute'), parse: parseWhole },
  'ban-ctype': { about: t('禁投的 ctype', 'The ctype of ban'), parse: parseWhole },
  'all-states': {
    about: t('表示“全部”的 state 值；不设则不传', 'The state value for "all"; unset leaves it out'),
    parse: (text: string) => parseWhole(text, { min: -99 }),
  },
  'user-search-types': {
    about: t('六种用户搜索的 paramtype', 'The paramtype of the six user searches'),
    parse: sixNumbers,
  },
  'image-base': { about: t('图片的基础网址', 'Base URL of images'), parse: httpUrl },
  'robot-settings-prefix': { about: t('机器人配置调用的路径前缀', 'Path prefix of the robot settings'), parse: prefix },
  'robot-settings-list': { about: t('机器人配置列表的调用名', 'Name of the call that lists them'), parse: anyText },
  pairings: {
    about: t(
      '服务器的字段名和 hub 参数顺序，如 pay-verify.isConfirm=confirmed',
      "The server's field names and order of hub arguments, as pay-verify.isConfirm=confirmed",
    ),
    parse: parsePairings,
  },
} satisfies Record<string, Setting<unknown>>;

export type SettingKey = keyof typeof profileSettings;
export type Settings = { [Key in SettingKey]?: ReturnType<(typeof profileSettings)[Key]['parse']> };

const isKnown = (key: string): key is SettingKey => Object.hasOwn(profileSettings, key);

function parseSetting(key: SettingKey, text: string): unknown {
  try {
    return profileSettings[key].parse(text);
  } catch (error) {
    throw error instanceof ExpectedError ? new InputError(labelled(key, error.text)) : error;
  }
}

/** The text to store for a setting; empty text unsets it. */
export function checkSetting(key: string, text: string): string {
  if (!isKnown(key)) {
    const known = Object.keys(profileSettings).join(', ');
    throw new InputError(t(`没有这个设置：${key}。可用：${known}`, `No such setting: ${key}. There are: ${known}`));
  }
  if (text === '') return text;
  parseSetting(key, text);
  const setting: Setting<unknown> = profileSettings[key];
  return setting.stored?.(text) ?? text;
}

/** Keys that a later release wrote are passed over. */
export const readSettings = (stored: Record<string, string>): Settings =>
  Object.fromEntries(
    Object.entries(stored).flatMap(([key, text]) => (isKnown(key) ? [[key, parseSetting(key, text)]] : [])),
  );

/** The profile's own settings go before the team's. */
export function dialectOf(team: Settings, own: Settings): Dialect {
  const settings = { ...team, ...own };
  return {
    manageHub: settings['manage-hub'] ?? defaultDialect.manageHub,
    chatHub: settings['chat-hub'] ?? defaultDialect.chatHub,
    legacyPrefix: settings['legacy-prefix'] ?? defaultDialect.legacyPrefix,
    queryDates: settings['query-dates'] ?? defaultDialect.queryDates,
    topUpInOrOut: settings['top-up-inorout'] ?? defaultDialect.topUpInOrOut,
    muteType: settings['mute-ctype'] ?? defaultDialect.muteType,
    banType: settings['ban-ctype'] ?? defaultDialect.banType,
    allStates: settings['all-states'] ?? defaultDialect.allStates,
    userSearchTypes: settings['user-search-types'] ?? defaultDialect.userSearchTypes,
    imageBase: settings['image-base'] ?? defaultDialect.imageBase,
    robotSettingsPrefix: settings['robot-settings-prefix'] ?? defaultDialect.robotSettingsPrefix,
    robotSettingsList: settings['robot-settings-list'] ?? defaultDialect.robotSettingsList,
    pairings: withPairings(team.pairings, own.pairings),
  };
}
