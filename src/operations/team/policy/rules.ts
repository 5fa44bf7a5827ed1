// The rules in force for a profile, and where each came from.
import { statSync } from 'node:fs';
import { pageOf } from '../../../domain/paging.ts';
import { columnsOf } from '../../../engine/declare/columns.ts';
import { defineList } from '../../../engine/declare/list.ts';
import { option } from '../../../engine/declare/options.ts';
import { plainText } from '../../../engine/edit/editor.ts';
import type { Rule } from '../../../engine/policy/file.ts';
import { isStricter } from '../../../engine/policy/policy.ts';
import {
  describeFaults,
  type OsAccount,
  otherServer,
  stateFolderOf,
  unmovedRecord,
} from '../../../engine/record/place.ts';
import { limitNames } from '../../../engine/write/limits.ts';
import type { Profile } from '../../../state/profiles.ts';
import { profileSettings, readSettings } from '../../../state/settings.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { migrateRecord } from '../record/migrate.ts';

interface RuleRow {
  rule: string;
  value: string;
  from: 'policy' | 'profile' | 'default';
  /** A file, or a profile's name. */
  source: string | null;
  line: number | null;
}

const ofPolicy = ({ name, value, file, line }: Rule): RuleRow => ({
  rule: name,
  value: plainText(value),
  from: 'policy',
  source: file,
  line,
});

/** A profile's limit that is stricter stands above the policy's, which still binds whoever passes it in the console. */
export function rulesInForce(account: OsAccount, name: string, profile: Profile | undefined): RuleRow[] {
  const { policy } = account;
  const settings = readSettings(profile?.settings ?? {});
  const ofProfile = (rule: string, value: unknown): RuleRow => ({
    rule,
    value: plainText(value),
    from: 'profile',
    source: name,
    line: null,
  });
  const limits = limitNames.flatMap((rule) => {
    const [own, ruling] = [settings[rule], policy.ruling(rule)];
    const counts = own !== undefined && (!ruling || isStricter(own, ruling.value));
    return [...(counts ? [ofProfile(rule, own)] : []), ...(ruling ? [ofPolicy(ruling)] : [])];
  });
  const [folder, second] = [policy.ruling('state-dir'), policy.ruling('second-approval-above')];
  const own = ofProfile('state-dir', stateFolderOf(account, profile));
  return [
    ...limits,
    ...(second ? [ofPolicy(second)] : []),
    ...[...policy.all('approvers'), ...policy.all('server')].map(ofPolicy),
    folder ? ofPolicy(folder) : settings['state-dir'] ? own : { ...own, from: 'default', source: null },
  ];
}

/** Why this profile can change nothing. */
export const obstacleTo = (account: OsAccount, name: string, profile: Profile | undefined): Phrase | undefined =>
  describeFaults(account.policy) ??
  (profile && (otherServer(account.policy, name, profile) ?? unmovedRecord(account, profile)));

function modeOf(path: string | undefined): number | undefined {
  try {
    return path && process.platform !== 'win32' ? statSync(path).mode : undefined;
  } catch {
    return undefined;
  }
}

/** What makes a policy less than it seems. */
export function weaknessesOf({ policy }: OsAccount): Phrase[] {
  const [file, folder] = [policy.files.system, policy.value('state-dir')];
  const hasPolicy = policy.paths.length > 0;
  const othersCanWrite = ((modeOf(file) ?? 0) & 0o022) !== 0;
  const groupIsShutOut = Boolean(folder) && !((modeOf(folder) ?? 0) & 0o020);
  return [
    !hasPolicy && t(`没有管理规则（${file}）`, `There is no policy (${file})`),
    othersCanWrite && t(`别的账户也能改 ${file}；请 chmod 644`, `Other accounts can write ${file}; chmod 644 it`),
    hasPolicy &&
      !folder &&
      t(
        '没有 state-dir：各账户看不到彼此的 key、申请、排除和当日合计',
        "Without state-dir, accounts do not see each other's keys, requests, exclusions or daily total",
      ),
    groupIsShutOut &&
      t(
        `${folder} 不存在或同组不可写，别的账户用不了它`,
        `${folder} is missing or its group cannot write it, so other accounts cannot use it`,
      ),
  ].filter((weakness) => weakness !== false);
}

const meanings: Record<string, Phrase> = {
  ...Object.fromEntries(limitNames.map((name) => [name, profileSettings[name].about])),
  'second-approval-above': t('更大的须第二人批准', 'Anything larger needs a second operator'),
  approvers: t('只有这些账号能批准申请', 'The only sign-ins that may approve a request'),
  server: t('只能修改这个服务器', 'The only server that can be changed'),
  'state-dir': t('记录所在的目录', 'Where the record is kept'),
};

const origins = [
  option('policy', 'policy', t('管理规则', 'policy'), 'accent'),
  option('profile', 'profile', t('本人配置', 'profile')),
  option('default', 'default', t('默认', 'default'), 'muted'),
];

const column = columnsOf<RuleRow>();

export const ruleList = defineList<RuleRow, object>({
  title: t('管理规则', 'Policy'),
  filters: {},
  columns: [
    column.id('rule', t('规则', 'Rule'), { rank: 9 }),
    column.text('value', t('值', 'Value'), { rank: 9 }),
    column.choice('from', t('来自', 'From'), origins, { rank: 9 }),
    column.text('source', t('出处', 'Source'), {
      rank: 6,
      cell: ({ source, line }) => ({ text: joined([source, line !== null && String(line)], ':') }),
    }),
    column.number('line', t('行号', 'Line'), { only: 'detail' }),
    column.derived('meaning', t('含义', 'Meaning'), ({ rule }) => ({ text: meanings[rule] ?? '' }), { rank: 3 }),
  ],
  async fetch({ options, name, profile }, _filter, page) {
    await options.policy.load();
    const warnings = [obstacleTo(options, name, profile), ...weaknessesOf(options)].filter(Boolean);
    const caveat = warnings.length > 0 ? joined(warnings, t('；', '; ')) : undefined;
    return { ...pageOf(rulesInForce(options, name, profile), page), caveat };
  },
  actions: [migrateRecord],
  local: true,
});
