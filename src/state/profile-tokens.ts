import { exec } from 'node:child_process';
import { join } from 'node:path';
import type { TokenStore, Tokens } from '../api/http/tokens.ts';
import { ExpectedError, explainFileError, GuardError, SignedOutError } from '../domain/errors.ts';
import { joined, type Phrase, t } from '../text/phrase.ts';
import { tryLock, within } from './lock.ts';
import { ConfigNotSaved, type Profile, type Profiles } from './profiles.ts';
import type { Settings } from './settings.ts';

const renewalWaitMs = 60_000;

/** One profile's token pair, shared through the config file with every process that uses the profile. */
export class ProfileTokens implements TokenStore {
  private tokens: Tokens | undefined;
  /** The spent pair that is still on disk, because ours could not be written over it. */
  private spent: Tokens | undefined;

  constructor(
    private readonly profiles: Profiles,
    private readonly name: string,
    private readonly started: Profile,
  ) {
    this.tokens = started.tokens;
  }

  current(): Tokens | undefined {
    return this.tokens;
  }

  reread(): Tokens | undefined {
    if (this.spent) this.replace(this.spent, this.tokens);
    else this.tokens = this.ours(this.profiles.find(this.name))?.tokens;
    return this.tokens;
  }

  replace(previous: Tokens, next: Tokens | undefined): void {
    const replaced = [previous.access, previous.access === this.tokens?.access && this.spent?.access];
    try {
      this.profiles.update(({ profiles }) => {
        const profile = this.ours(profiles[this.name]);
        if (profile?.tokens && replaced.includes(profile.tokens.access)) profile.tokens = next;
        this.tokens = profile?.tokens;
      });
      this.spent = undefined;
    } catch (error) {
      const why = this.whyUnwritable(error);
      const lost = t(
        '续期后的登录未能保存：本进程可以继续，其他进程需要重新 lotdesk login',
        'The renewed sign-in could not be saved: this run goes on, but others will need lotdesk login',
      );
      if (next && !this.spent) this.profiles.warn(joined([lost, why], '; '));
      this.spent ??= previous;
      this.tokens = next;
    }
  }

  checkStorable(): void {
    try {
      // A pair that lives only in this process is no loss to others.
      if (!this.spent) this.profiles.update(() => {});
    } catch (error) {
      throw this.unwritable(error);
    }
  }

  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    const path = join(this.profiles.folder, `renewal-${this.name}.lock`);
    const release = await within(renewalWaitMs, () => tryLock(path)).catch((error) => {
      throw this.unwritable(error);
    });
    if (!release) {
      throw new GuardError(t('另一个进程一直在续期登录，未能等到', 'Another process is still renewing the sign-in'));
    }
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** Throws an error that is about something else. */
  private whyUnwritable(error: unknown): Phrase {
    if (error instanceof ConfigNotSaved) return error.why;
    if (error instanceof ExpectedError) throw error;
    return explainFileError(this.profiles.path, error);
  }

  private unwritable(error: unknown): ExpectedError {
    const text = t(
      '登录无法续期，因为配置写不进去；修好后无需重新登录',
      'The sign-in cannot be renewed while the config cannot be written; once it can, no new login is needed',
    );
    return new GuardError(joined([text, this.whyUnwritable(error)], '; '));
  }

  /** If the profile has since been pointed at another server, its tokens are not for the one we talk to. */
  private ours(profile: Profile | undefined): Profile | undefined {
    return profile?.url === this.started.url ? profile : undefined;
  }
}

const timeoutMs = 30_000;

/** The first line that the setting's command prints; empty without one. A failure shows neither it nor its output. */
export function commandSecret(settings: Settings, key: 'password-command' | 'code-command'): Promise<string> {
  const command = settings[key];
  if (!command) return Promise.resolve('');
  return new Promise((resolve, reject) => {
    const child = exec(command, { timeout: timeoutMs }, (error, stdout) => {
      if (!error) return resolve(stdout.split(/\r?\n/)[0] ?? '');
      const status = error.code ?? error.signal;
      reject(new SignedOutError(t(`${key} 执行失败（${status}）`, `${key} failed (${status})`)));
    });
    child.stdin?.end();
  });
}
