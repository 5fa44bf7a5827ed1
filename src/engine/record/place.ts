// Where a profile's record is kept, and what keeps it from being written to.
import { join } from 'node:path';
import { isLoopback } from '../../api/http/proxy.ts';
import { isFromSandbox } from '../../api/http/tokens.ts';
import { isSameServer } from '../../domain/server.ts';
import type { Folders } from '../../state/folders.ts';
import { demoProfile, type Profile, type Profiles } from '../../state/profiles.ts';
import { hasEarlierFiles } from '../../state/record/earlier-files.ts';
import { folderNameOf, RecordFolder, recordName } from '../../state/record/folder.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Policy } from '../policy/policy.ts';

/** One OS account on this host. */
export interface OsAccount {
  policy: Policy;
  folders: Folders;
  profiles: Profiles;
  /** Makes a record.db of the files that an earlier release kept in this folder. */
  importEarlier(folder: RecordFolder): Promise<void>;
}

const isAmong = (urls: readonly string[], url: string) => urls.some((each) => isSameServer(each, url));

export function addressesOf(policy: Policy, url: string): string[] {
  const named = policy.value('server') ?? [];
  return isAmong(named, url) ? [...named, url] : [url];
}

export const stateFolderOf = ({ policy, folders }: OsAccount, profile: Profile | undefined): string =>
  policy.value('state-dir') ?? (profile?.settings['state-dir'] || folders.state);

export const isFolderConfigured = ({ policy }: OsAccount, { settings }: Profile): boolean =>
  Boolean(policy.value('state-dir') ?? settings['state-dir']);

const folderIn = (root: string, url: string) => new RecordFolder(join(root, folderNameOf(url)));

export const folderOf = (account: OsAccount, profile: Profile): RecordFolder =>
  folderIn(stateFolderOf(account, profile), addressesOf(account.policy, profile.url)[0] as string);

export const hasRecord = (folder: RecordFolder): boolean => folder.has(recordName) || hasEarlierFiles(folder);

export async function importIfEarlier(account: OsAccount, folder: RecordFolder): Promise<void> {
  if (hasEarlierFiles(folder)) await account.importEarlier(folder);
}

/** What this account has kept on this server in places that the policy has put out of use. */
export function oldRecords(account: OsAccount, profile: Profile): RecordFolder[] {
  const { policy, folders, profiles } = account;
  const named = policy.all('state-dir').map(({ value }) => value);
  if (named.length === 0 && !policy.value('server')) return [];
  const urls = addressesOf(policy, profile.url);
  const own = [profile, ...Object.values(profiles.read().profiles)].flatMap(
    ({ settings }) => settings['state-dir'] || [],
  );
  const roots = named.length > 0 ? [...named, ...own, folders.state] : [stateFolderOf(account, profile)];
  const found = roots.flatMap((root) => urls.map((url) => folderIn(root, url))).filter(hasRecord);
  const byPlace = new Map(found.map((folder) => [folder.realPath, folder]));
  byPlace.delete(folderOf(account, profile).realPath);
  return [...byPlace.values()];
}

export const describeFaults = ({ faults }: Policy): Phrase | undefined =>
  faults.length > 0
    ? joined(
        [
          t(
            '管理规则有误，改好之前不能做任何修改',
            'The policy is at fault; nothing can be changed until it is mended',
          ),
          ...faults,
        ],
        '\n',
      )
    : undefined;

/** Training goes on under any policy: the demo has a record of its own. */
export function otherServer(policy: Policy, name: string, { url, tokens }: Profile): Phrase | undefined {
  const rule = policy.all('server').find(({ value }) => !isAmong(value, url));
  if (!rule || (name === demoProfile && isFromSandbox(tokens) && isLoopback(new URL(url)))) return undefined;
  return t(
    `管理规则（${rule.file}）只允许修改 ${rule.value[0]}，而这个配置指向 ${url}；请用那个地址重新登录`,
    `The policy (${rule.file}) allows changes on ${rule.value[0]} only, and this profile points at ${url}; sign in at that address`,
  );
}

export function unmovedRecord(account: OsAccount, profile: Profile): Phrase | undefined {
  const [old] = oldRecords(account, profile);
  return (
    old &&
    t(
      `这个账户在 ${old.path} 还有旧记录，并入团队目录之前不能做修改。请执行 lotdesk policy migrate`,
      `This account has an old record in ${old.path}, and can change nothing until that is in the team's folder. Run lotdesk policy migrate`,
    )
  );
}
