import { readFileSync } from 'node:fs';
import { Client } from '../api/http/client.ts';
import type { Dialect } from '../api/http/dialect.ts';
import { isLoopback } from '../api/http/proxy.ts';
import { type Credentials, type LoginInfo, login } from '../api/http/sign-in.ts';
import type { Tokens } from '../api/http/tokens.ts';
import { Transport } from '../api/http/transport.ts';
import { WireLog } from '../api/http/wire-log.ts';
import { explainFileError, GuardError, InputError, SignedOutError, WrongPasswordError } from '../domain/errors.ts';
import type { Id } from '../domain/ids.ts';
import { onceFor } from '../domain/once.ts';
import { dayOf } from '../domain/time.ts';
import { defaultHubTiming, type Hub } from '../hub/hub.ts';
import { createManageHub } from '../hub/manage.ts';
import { commandSecret, ProfileTokens } from '../state/profile-tokens.ts';
import type { Profile } from '../state/profiles.ts';
import type { Intent, Probe } from '../state/record/entry.ts';
import { RecordFile } from '../state/record/file.ts';
import { storedDialect } from '../state/record/tables.ts';
import { dialectOf, readSettings, type Settings } from '../state/settings.ts';
import { Cue, Store } from '../state/store.ts';
import { joined, type Text, t } from '../text/phrase.ts';
import { folderOf, type OsAccount } from './record/place.ts';
import type { Finding } from './write/plan.ts';

export const defaultTiming = {
  ...defaultHubTiming,
  offlinePollMs: 5000,
  refreshMs: 30_000,
  drawPollMs: 3000,
  lockWaitMs: 5000,
};

export interface SessionOptions extends OsAccount {
  readOnly: boolean;
  timeoutSeconds: number;
  debug?: ((line: string) => void) | undefined;
  timing?: Partial<typeof defaultTiming>;
  /** Looks on the server for what a journal entry set out to do. `answeredAt` is when its run last heard of it. */
  lookUp(session: Session, intent: Intent, probe: Probe, answeredAt: Date): Promise<Finding>;
}

const whyAwaitingLogin = {
  signedOut: t('此配置已退出登录', 'This profile has been signed out'),
  wrongPassword: t(
    '服务器拒绝了 password-command 给的密码；为免账号被锁，不再自动登录',
    'The server refused the password from password-command; it is not tried again, as that could lock the account',
  ),
};

function refuseIfAwaitingLogin(stored: Profile | undefined): void {
  if (stored?.awaitsLogin) throw new SignedOutError(whyAwaitingLogin[stored.awaitsLogin]);
}

interface SignInOptions {
  mayBecomeCurrent?: boolean;
  /** The password is what `password-command` printed. */
  fromCommand?: boolean;
  unattended?: boolean;
}

/** Work with one server as one operator. It keeps the profile that it started with, whatever changes on disk. */
export class Session {
  readonly api: Client;
  readonly manageHub: Hub;
  readonly settings: Settings;
  readonly readOnly: boolean;
  readonly timing: typeof defaultTiming;
  /** Undefined while signed out. */
  readonly operator: Store<LoginInfo | undefined>;
  /** Fires after a write, a reconnect or a sign-in: what is on show may be out of date. */
  readonly changed = new Cue();
  /** Fires just before `changed`, unless all that happened is a movement of money or a note in our own record. */
  readonly settingsChanged = new Cue();
  /** While one item is being sent. What it causes is read afterwards anyway. */
  sendingOne = false;
  /** By queue: why it may hold more than we could read. */
  readonly shortQueues = new Store<ReadonlyMap<string, Text>>(new Map());
  /** Once set, a batch sends nothing more. */
  closing = false;
  private readonly unfinished = new Set<Promise<unknown>>();
  /** Why an unattended sign-in failed, if that says nothing of the password: the next run tries again, this one does not. */
  private unattendedFailure: SignedOutError | undefined;
  private dialect: Dialect | undefined;
  private readonly tokens: ProfileTokens;
  private readonly closers: (() => unknown)[] = [];

  constructor(
    readonly name: string,
    readonly profile: Profile,
    readonly options: SessionOptions,
  ) {
    checkEncryption(profile);
    this.settings = readSettings(profile.settings);
    this.readOnly = options.readOnly || this.settings['read-only'] === true;
    this.timing = { ...defaultTiming, ...options.timing };
    this.operator = new Store(profile.tokens && profile.operator);
    this.tokens = new ProfileTokens(options.profiles, name, profile);
    this.api = new Client({
      baseUrl: profile.url,
      dialect: () => this.dialect ?? this.readDialect(),
      tokens: this.tokens,
      readOnly: this.readOnly,
      transport: new Transport({
        timeoutSeconds: options.timeoutSeconds,
        ca: readCertificates(this.settings['ca-file']),
        log: options.debug && new WireLog(options.debug),
      }),
      signInAgain: () => this.signInUnattended(),
      onSignedOut: () => this.operator.set(undefined),
    });
    this.manageHub = createManageHub(this.api, this.timing);
  }

  /** The team's dialect, under the profile's own settings. A record that cannot be read has none. */
  readDialect(open?: RecordFile): Dialect {
    const record = open ?? new RecordFile(folderOf(this.options, this.profile));
    try {
      this.dialect = dialectOf(readSettings(storedDialect(record)), this.settings);
      return this.dialect;
    } finally {
      if (!open) record.close();
    }
  }

  /** The server's time. */
  now(): Date {
    return this.api.clock.now();
  }

  /** The same, after asking the server if it has not said yet. */
  async serverNow(): Promise<Date> {
    if (!this.api.clock.synced) await this.checkSignIn();
    return this.now();
  }

  /** For a read whose dates come from `now()`: if its reply shows that the server is on another day, it is made again. */
  async onServerDay<T>(read: () => Promise<T>): Promise<T> {
    const day = dayOf(this.now());
    const attempt = read();
    await attempt.catch(() => {});
    return dayOf(this.now()) === day ? attempt : read();
  }

  /** Signs in and stores the profile. No new profile is stored if the server says no. */
  async signIn(
    credentials: Credentials,
    { mayBecomeCurrent = true, fromCommand, unattended }: SignInOptions = {},
  ): Promise<void> {
    const { tokens, info } = await login(this.api, credentials).catch((error) => {
      throw fromCommand && error instanceof WrongPasswordError ? this.stopTrying(credentials, error) : error;
    });
    this.options.profiles.update((config) => {
      const { url, allowHttp, settings } = this.profile;
      const stored = config.profiles[this.name];
      // Someone may have signed out while this was on its way.
      if (unattended) refuseIfAwaitingLogin(stored);
      const kept = stored?.url === url ? stored : { settings, seen: null };
      const username = credentials.loginName;
      config.profiles[this.name] = {
        ...kept,
        url,
        allowHttp,
        username,
        tokens,
        operator: info,
        awaitsLogin: undefined,
      };
      if (mayBecomeCurrent) config.current ??= this.name;
    });
    this.profile.username = credentials.loginName;
    this.unattendedFailure = undefined;
    this.tokens.reread();
    this.operator.set(info);
    this.doubtEverything();
  }

  readonly doubtEverything = (): void => {
    this.settingsChanged.fire();
    this.changed.fire();
  };

  /** Throws unless the server still accepts the sign-in. */
  async checkSignIn(): Promise<void> {
    await this.api.provenTokens();
  }

  /** The renewal's lock is held, so of several runs that start together only the first tries a wrong password. */
  private async signInUnattended(): Promise<Tokens | undefined> {
    const stored = this.options.profiles.find(this.name);
    if (!this.settings['password-command'] || stored?.url !== this.profile.url) return undefined;
    refuseIfAwaitingLogin(stored);
    if (this.unattendedFailure) throw this.unattendedFailure;
    // Otherwise a refusal could not be remembered.
    this.tokens.checkStorable();
    try {
      const loginPwd = await commandSecret(this.settings, 'password-command');
      if (!loginPwd)
        throw new SignedOutError(t('password-command 没有输出密码', 'password-command printed no password'));
      const loginCode = await commandSecret(this.settings, 'code-command');
      const options = { mayBecomeCurrent: false, fromCommand: true, unattended: true };
      await this.signIn({ loginName: this.profile.username, loginPwd, loginCode }, options);
      return this.tokens.current();
    } catch (error) {
      if (error instanceof SignedOutError && !(error instanceof WrongPasswordError)) this.unattendedFailure = error;
      throw error;
    }
  }

  private stopTrying({ loginName }: Credentials, refusal: WrongPasswordError): WrongPasswordError {
    if (loginName !== this.profile.username) return refusal;
    this.options.profiles.update(({ profiles }) => {
      const stored = profiles[this.name];
      if (stored?.url === this.profile.url) stored.awaitsLogin = 'wrongPassword';
    });
    return new WrongPasswordError(joined([refusal.text, whyAwaitingLogin.wrongPassword], '\n'));
  }

  signOut(): void {
    this.options.profiles.update(({ profiles }) => {
      const stored = profiles[this.name];
      if (stored) Object.assign(stored, { tokens: undefined, operator: undefined, awaitsLogin: 'signedOut' });
    });
    this.tokens.reread();
    this.operator.set(undefined);
  }

  onClose(closer: () => unknown): void {
    this.closers.push(closer);
  }

  /** `close` waits for this work. */
  beforeClosing<T>(work: Promise<T>): Promise<T> {
    this.unfinished.add(work);
    return work.finally(() => this.unfinished.delete(work));
  }

  async close(): Promise<void> {
    this.closing = true;
    await Promise.allSettled(this.unfinished);
    await Promise.allSettled([this.manageHub.stop(), ...this.closers.map((closer) => closer())]);
    await this.api.options.transport.close();
  }
}

/** What the legacy calls take as `UserId`. */
export function operatorId({ operator }: Session): Id {
  const id = operator.get()?.userID;
  if (id) return id;
  throw new SignedOutError(t('登录信息里没有操作员 ID', "The sign-in did not give the operator's ID"));
}

/** Makes one value for each session, on first use. */
export const perSession = <T>(create: (session: Session) => T): ((session: Session) => T) => onceFor(create);

function checkEncryption({ url, allowHttp }: Profile): void {
  const address = new URL(url);
  if (address.protocol === 'https:' || isLoopback(address) || allowHttp) return;
  throw new GuardError(
    t(
      `${url} 是明文 http，密码和令牌会被看到。确实要用，请执行一次 lotdesk login --allow-http`,
      `${url} is plain http, which exposes the password and tokens. To accept that, run lotdesk login --allow-http once`,
    ),
  );
}

function readCertificates(path: string | undefined): string | undefined {
  try {
    return path && readFileSync(path, 'utf8');
  } catch (error) {
    throw new InputError(explainFileError(`ca-file ${path}`, error));
  }
}
