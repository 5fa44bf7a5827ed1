import { join } from 'node:path';
import type { TokenStore, Tokens } from '../api/http/tokens.ts';
import { GuardError } from '../domain/errors.ts';
import { t } from '../text/phrase.ts';
import { tryLock, within } from './lock.ts';
import type { Profile, Profiles } from './profiles.ts';

const renewalWaitMs = 60_000;

/** One profile's token pair, shared through the config file with every process that uses the profile. */
export class ProfileTokens implements TokenStore {
  private tokens: Tokens | undefined;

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
    this.tokens = this.ours(this.profiles.find(this.name))?.tokens;
    return this.tokens;
  }

  replace(previous: Tokens, next: Tokens | undefined): void {
    this.profiles.update(({ profiles }) => {
      const profile = this.ours(profiles[this.name]);
      if (profile?.tokens?.access === previous.access) profile.tokens = next;
      this.tokens = profile?.tokens;
    });
  }

  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    const release = await within(renewalWaitMs, () => tryLock(join(this.profiles.folder, `renewal-${this.name}.lock`)));
    if (!release) {
      throw new GuardError(t('另一个进程一直在续期登录，未能等到', 'Another process is still renewing the sign-in'));
    }
    try {
      return await work();
    } finally {
      release();
    }
  }

  /** If the profile has since been pointed at another server, its tokens are not for the one we talk to. */
  private ours(profile: Profile | undefined): Profile | undefined {
    return profile?.url === this.started.url ? profile : undefined;
  }
}
