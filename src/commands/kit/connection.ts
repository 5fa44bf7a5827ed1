import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, SignedOutError } from '../../domain/errors.ts';
import { Policy } from '../../engine/policy/policy.ts';
import { folderOf, importIfEarlier } from '../../engine/record/place.ts';
import { Session, type SessionOptions } from '../../engine/session.ts';
import { foldersFor } from '../../state/folders.ts';
import { Profiles } from '../../state/profiles.ts';
import { t } from '../../text/phrase.ts';
import type { Context } from './context.ts';

const longestTimeout = 3600;

export function policyOf(context: Context): Policy {
  const { LOTDESK_POLICY: extra } = context.io.streams.env;
  context.policy ??= new Policy({ system: context.host.systemPolicy, extra: extra && resolve(extra) });
  return context.policy;
}

export function sessionOptions(context: Context): SessionOptions {
  const { io, flags, host } = context;
  const timeoutSeconds = Number(flags.timeout ?? 30);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= longestTimeout)) {
    throw new InputError(
      t(
        `--timeout 须是大于 0、不超过 ${longestTimeout} 的秒数`,
        `--timeout takes seconds, above 0 and up to ${longestTimeout}`,
      ),
    );
  }
  const folders = foldersFor(io.streams.env);
  return {
    folders,
    policy: policyOf(context),
    profiles: new Profiles(folders.config, io.warn),
    readOnly: flags.readOnly ?? false,
    timeoutSeconds,
    debug: flags.debug ? io.warn : undefined,
    timing: host.timing,
    lookUp: async (...given) => (await import('../../operations/money/probes.ts')).lookUp(...given),
    importEarlier: async (folder) =>
      (await import('../../operations/team/import/import.ts')).importEarlier(folder, io.warn),
    guards: async () => (await import('../../operations/team/guards.ts')).guards,
  };
}

export const chosenProfile = ({ flags, io }: Context): string | undefined =>
  flags.profile || io.streams.env.LOTDESK_PROFILE || undefined;

/** Takes note of the profile before the command waits for anything, so that no later change of it redirects this run. */
export async function pinProfile(context: Context): Promise<void> {
  const account = sessionOptions(context);
  const { profiles, policy } = account;
  // Reading a config that is not there would make its folder.
  const isThere = existsSync(profiles.path);
  const name = isThere ? profileName(context, profiles) : (chosenProfile(context) ?? 'default');
  context.pinned = { name, profile: isThere ? profiles.find(name) : undefined };
  await policy.load();
  const { profile } = context.pinned;
  // A read goes on without it, and a write tries again and says what failed.
  if (profile) await importIfEarlier(account, folderOf(account, profile)).catch(() => {});
}

export const profileName = (context: Context, profiles: Profiles): string =>
  context.pinned?.name ?? chosenProfile(context) ?? profiles.read().current ?? 'default';

/** Closes the session when the command ends, and takes its language unless one was chosen. */
export function adopt(context: Context, session: Session): Session {
  context.io.language ??= session.settings.lang;
  context.cleanUps.push(() => session.close());
  return session;
}

export function findSession(context: Context): Session | undefined {
  const options = sessionOptions(context);
  const name = profileName(context, options.profiles);
  const profile = context.pinned ? context.pinned.profile : options.profiles.find(name);
  return profile && adopt(context, new Session(name, profile, options));
}

function warningOfShortQueues({ io, mayWrite }: Context, session: Session): Session {
  const said = new Set<string>();
  session.shortQueues.subscribe(() => {
    for (const note of session.shortQueues.get().values()) {
      // A write has it among its warnings, which are news only now and then.
      if (!said.has(note.en)) (mayWrite ? io.note : io.warn)(note);
      said.add(note.en);
    }
  });
  return session;
}

export function openSession(context: Context): Session {
  if (context.session) return context.session;
  context.session = findSession(context);
  if (context.session) return warningOfShortQueues(context, context.session);
  const name = chosenProfile(context);
  throw new SignedOutError(
    name ? t(`没有名为 ${name} 的配置`, `No profile named ${name}`) : t('还没有登录', 'Not signed in'),
  );
}
