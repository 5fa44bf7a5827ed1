import { InputError, SignedOutError } from '../domain/errors.ts';
import { Session, type SessionOptions } from '../operations/session.ts';
import { foldersFor } from '../state/folders.ts';
import { Profiles } from '../state/profiles.ts';
import { t } from '../text/phrase.ts';
import type { Context } from './context.ts';

const longestTimeout = 3600;

export function sessionOptions({ io, flags, host }: Context): SessionOptions {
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
    profiles: new Profiles(folders.config, io.note),
    readOnly: flags.readOnly ?? false,
    timeoutSeconds,
    debug: flags.debug ? io.note : undefined,
    timing: host.timing,
  };
}

export const chosenProfile = ({ flags, io }: Context): string | undefined =>
  flags.profile || io.streams.env.LOTDESK_PROFILE || undefined;

export const profileName = (context: Context, profiles: Profiles): string =>
  chosenProfile(context) ?? profiles.read().current ?? 'default';

/** Closes the session when the command ends, and takes its language unless one was chosen. */
export function adopt(context: Context, session: Session): Session {
  context.io.language ??= session.settings.lang;
  context.cleanUps.push(() => session.close());
  return session;
}

export function findSession(context: Context): Session | undefined {
  const options = sessionOptions(context);
  const name = profileName(context, options.profiles);
  const profile = options.profiles.find(name);
  return profile && adopt(context, new Session(name, profile, options));
}

export function openSession(context: Context): Session {
  const session = findSession(context);
  if (session) return session;
  const name = chosenProfile(context);
  throw new SignedOutError(
    name ? t(`没有名为 ${name} 的配置`, `No profile named ${name}`) : t('还没有登录', 'Not signed in'),
  );
}
