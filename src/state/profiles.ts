import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import Conf from 'conf';
import * as v from 'valibot';
import type { LoginInfo } from '../api/http/sign-in.ts';
import type { Tokens } from '../api/http/tokens.ts';
import { errorCode, explainFileError, GuardError, InputError } from '../domain/errors.ts';
import { labelled, type Phrase, t } from '../text/phrase.ts';
import { underLock } from './lock.ts';
import type { Running } from './record/entry.ts';

/** The last entry that a profile saw, and where. It must still be there. */
export interface Seen {
  folder: string;
  /** The record's own id. */
  record: string;
  id: string;
  run: string;
  time: string;
  /** How many outcomes the record had. */
  outcomes: number;
  /** The total of that entry's day. */
  moved: string;
  /** The payments whose outcome was not known yet. */
  running: Running[];
  /** When it was seen, by this machine's clock, in milliseconds. */
  at: number;
}

export interface Profile {
  url: string;
  username: string;
  allowHttp?: boolean | undefined;
  /** As typed at `profile set`; see settings.ts. */
  settings: Record<string, string>;
  tokens?: Tokens | undefined;
  operator?: LoginInfo | undefined;
  /** Why `password-command` is not to be tried until a person has signed in. */
  awaitsLogin?: 'signedOut' | 'wrongPassword' | undefined;
  /** When each operator last closed the console. */
  leftAt?: Record<string, string> | undefined;
  /** Null while the profile is new. */
  seen?: Seen | null | undefined;
}

interface Config {
  version: number;
  current?: string | undefined;
  profiles: Record<string, Profile>;
}

const formatVersion = 1;

export const demoProfile = 'sandbox';

const configShape = v.looseObject({
  version: v.number(),
  current: v.optional(v.string()),
  profiles: v.record(
    v.string(),
    v.looseObject({
      url: v.pipe(v.string(), v.url()),
      username: v.optional(v.string(), ''),
      settings: v.optional(v.record(v.string(), v.pipe(v.unknown(), v.transform(String))), {}),
      tokens: v.optional(v.looseObject({ access: v.string() })),
      seen: v.nullish(v.looseObject({ folder: v.string(), id: v.string(), time: v.string(), at: v.number() })),
    }),
  ),
});

class CorruptConfig extends Error {}

export class ConfigNotSaved extends GuardError {
  constructor(readonly why: Phrase) {
    super(labelled(t('配置未能保存，保持原样', 'The config could not be saved, and is as it was'), why));
  }
}

/** config.json: the servers that we know, and their sign-ins. */
export class Profiles {
  readonly path: string;

  constructor(
    readonly folder: string,
    readonly warn: (message: Phrase) => void,
  ) {
    this.path = join(folder, 'config.json');
  }

  read(): Config {
    try {
      return this.load();
    } catch (error) {
      if (!(error instanceof CorruptConfig)) throw error;
      return this.locked(() => this.loadOrSetAside());
    }
  }

  find(name: string): Profile | undefined {
    const { profiles } = this.read();
    return Object.hasOwn(profiles, name) ? profiles[name] : undefined;
  }

  /** Reads, changes and writes under one lock, so that no other process's change is lost. */
  update(change: (config: Config) => void): void {
    try {
      this.locked(() => {
        const config = this.loadOrSetAside();
        change(config);
        this.open().store = { ...config };
      });
    } catch (error) {
      throw errorCode(error) ? new ConfigNotSaved(explainFileError(this.path, error)) : error;
    }
  }

  updateProfile(name: string, change: (profile: Profile, config: Config) => void): void {
    this.update((config) => {
      const profile = Object.hasOwn(config.profiles, name) ? config.profiles[name] : undefined;
      if (!profile) throw unknownProfile(name);
      change(profile, config);
    });
  }

  private locked<T>(work: () => T): T {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    return underLock(join(this.folder, 'config.lock'), work);
  }

  private open(): Conf {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    return new Conf({
      cwd: this.folder,
      configFileMode: 0o600,
      accessPropertiesByDotNotation: false,
      deserialize: (text) => JSON.parse(text.replace(/^\ufeff/, '')),
    });
  }

  private load(): Config {
    let stored: Record<string, unknown>;
    try {
      stored = this.open().store;
    } catch (error) {
      throw error instanceof SyntaxError ? new CorruptConfig() : error;
    }
    if (Object.keys(stored).length === 0) return { version: formatVersion, profiles: {} };
    if (typeof stored.version === 'number' && stored.version > formatVersion) {
      throw new GuardError(
        t(`${this.path} 来自更新的版本，请升级 lotdesk`, `${this.path} is from a newer lotdesk; upgrade`),
      );
    }
    const result = v.safeParse(configShape, stored);
    if (!result.success) throw new CorruptConfig();
    return result.output as Config;
  }

  private loadOrSetAside(): Config {
    try {
      return this.load();
    } catch (error) {
      if (!(error instanceof CorruptConfig)) throw error;
      const aside = `${this.path}.corrupt-${Date.now()}`;
      renameSync(this.path, aside);
      this.warn(t(`配置文件已损坏，已移到 ${aside}`, `The config file is corrupt and was moved to ${aside}`));
      return this.load();
    }
  }
}

const unknownProfile = (name: string): InputError =>
  new InputError(
    t(`没有名为 ${name} 的配置（见 lotdesk profile list）`, `No profile named ${name} (see lotdesk profile list)`),
  );

export function checkProfileName(name: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u.test(name) && !(name in Object.prototype)) return name;
  throw new InputError(
    t(
      `配置名只能含字母、数字和 . _ -，最多 40 个字：${name}`,
      `A profile name has up to 40 letters, digits, . _ or -: ${name}`,
    ),
  );
}
