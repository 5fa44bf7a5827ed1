import { setTimeout as sleep } from 'node:timers/promises';
import { ServerClock } from '../../domain/clock.ts';
import {
  GuardError,
  InputError,
  RefusedError,
  RenewedError,
  readOnlyNotice,
  SignedOutError,
  ThrottledError,
  TransportError,
} from '../../domain/errors.ts';
import { stringifyJson } from '../../domain/json.ts';
import { Money } from '../../domain/money.ts';
import type { PageRequest } from '../../domain/paging.ts';
import { t } from '../../text/phrase.ts';
import { type Dialect, queryDate } from './dialect.ts';
import { type Answer, isUnauthorized, openEnvelope, readAnswer, saysSignedOut } from './envelope.ts';
import { longestCallWaitMs, throttlingIn } from './pace.ts';
import { pairedBody } from './pairings.ts';
import { hasExpired, type TokenStore, type Tokens, tokensIn } from './tokens.ts';
import type { HttpRequest, Transport } from './transport.ts';
import { isForm } from './undici.ts';
import { fieldOf, parseWire, type Schema } from './wire.ts';

type Parameter = string | number | boolean | Date | Money | null | undefined;

export interface Call {
  /** Values for the `{names}` in the path. */
  params?: Record<string, Parameter>;
  /** Fills `{pageindex}` and `{pagesize}`. */
  page?: PageRequest;
  /** Empty values are left out. */
  query?: Record<string, Parameter>;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface ClientOptions {
  baseUrl: string;
  dialect(): Dialect;
  transport: Transport;
  tokens: TokenStore;
  readOnly: boolean;
  /** Signs in without a person, where the profile knows how. It runs while the tokens are locked. */
  signInAgain?(): Promise<Tokens | undefined>;
  onSignedOut?(): void;
}

const readBackoff = [200, 600];
/** Others reckon from a write's journal entry when it can no longer be running, so it must leave soon after. */
const longestWriteDelayMs = 5000;

/** One row of the players' payout accounts: cheap, and surely behind the sign-in, which a list of names may not be. */
export const guardedRead = '/api/member/user-pay-list/1/1';

/** Signed calls to the server. A path without a leading slash is a legacy call. */
export class Client {
  private renewal: Promise<Tokens> | undefined;
  /** The reads that were asked for in this turn of the event loop. */
  private readonly justAsked = new Map<string, Promise<Answer>>();

  constructor(
    readonly options: ClientOptions,
    readonly clock = new ServerClock(),
  ) {}

  get dialect(): Dialect {
    return this.options.dialect();
  }

  /** The same server and sign-in, under other assumptions. */
  withDialect(changes: Partial<Dialect>): Client {
    const dialect = { ...this.dialect, ...changes };
    return new Client({ ...this.options, dialect: () => dialect }, this.clock);
  }

  get<T>(path: string, schema: Schema<T>, call: Call = {}): Promise<T> {
    return this.read('GET', path, schema, call);
  }

  /** A read that the server takes as a POST. */
  search<T>(path: string, schema: Schema<T>, call: Call = {}): Promise<T> {
    return this.read('POST', path, schema, call);
  }

  /** A write. It is sent once, whatever comes back. */
  async post<T>(path: string, schema: Schema<T>, call: Call = {}): Promise<T> {
    return parsed(await this.signedWrite('POST', path, call), path, schema);
  }

  /** The whole answer to a read, envelope and all. If the sign-in has lapsed, it is asked once more after a renewal. */
  async signedRead(method: string, path: string, call: Call = {}): Promise<Answer> {
    const request = this.prepare(method, path, call);
    const send = (tokens: Tokens) => this.patiently(withBearer(request, tokens), tokens);
    const tokens = await this.validTokens();
    const answer = await send(tokens);
    if (!saysSignedOut(answer)) return answer;
    const renewed = await this.renew(tokens, request);
    const second = await send(renewed);
    if (!saysSignedOut(second)) return second;
    if (renewed.access !== tokens.access) throw this.signedOut(renewed);
    // The refresh token was not refused, so it may still be good.
    throw new SignedOutError(
      t('登录已过期，服务器这次没有续期', 'The sign-in has lapsed, and was not renewed this time'),
    );
  }

  /** The whole answer to a write. After a 401 this renews the sign-in; any second try is left to the write path. */
  async signedWrite(method: string, path: string, call: Call = {}): Promise<Answer> {
    this.checkWritable();
    const request = this.prepare(method, path, call);
    const { pace } = this.options.transport;
    const deadline = performance.now() + longestWriteDelayMs;
    const tokens = await this.validTokens();
    if (!(await pace.takeTurn(() => performance.now() > deadline))) {
      const text = t(
        '等待限流或续期过久，没有发出',
        'It waited too long for the rate limit or a renewal, and did not leave',
      );
      throw new ThrottledError(text, longestWriteDelayMs, true);
    }
    const answer = await this.exchange(withBearer(request, tokens), tokens);
    const throttling = throttlingIn(answer.status, answer.headers);
    if (throttling && throttling.waitMs <= longestCallWaitMs) pace.hold(throttling.waitMs);
    if (throttling) throw throttling;
    if (!isUnauthorized(answer)) return answer;
    await this.renew(tokens);
    throw new RenewedError();
  }

  /** Whatever is not known to be a read passes here on its way out, over HTTP or a hub. */
  checkWritable(): void {
    if (this.options.readOnly) throw new GuardError(readOnlyNotice);
  }

  unsigned(method: string, path: string, call: Call = {}): Promise<Answer> {
    return this.patiently(this.prepare(method, path, call));
  }

  /** Proves the sign-in with one cheap read, renewing it if need be. A hub that is refused needs this, as it must never renew. */
  async provenTokens(): Promise<Tokens> {
    await this.signedRead('GET', guardedRead);
    return this.validTokens();
  }

  urlOf(path: string): URL {
    return new URL(this.options.baseUrl + (path.startsWith('/') ? path : this.dialect.legacyPrefix + path));
  }

  private read<T>(method: string, path: string, schema: Schema<T>, call: Call): Promise<T> {
    return withRetries(async () => parsed(await this.sharedRead(method, path, call), path, schema));
  }

  /** Those who ask the same thing at once get one answer. No reply can come in between, so none of them gets an older one. */
  private sharedRead(method: string, path: string, call: Call): Promise<Answer> {
    const { url, body } = this.prepare(method, path, call);
    const key = `${method} ${url} ${body}`;
    if (this.justAsked.size === 0) queueMicrotask(() => process.nextTick(() => this.justAsked.clear()));
    const answer = this.justAsked.get(key) ?? this.signedRead(method, path, call);
    this.justAsked.set(key, answer);
    return answer;
  }

  private prepare(method: string, path: string, { params, page, query = {}, body, headers }: Call): HttpRequest {
    const values: Record<string, Parameter> = { pageindex: page?.index, pagesize: page?.size, ...params };
    const url = this.urlOf(
      path.replace(/\{(\w+)\}/g, (_, name: string) => {
        const value = this.encode(values[name]);
        if (/^\.{0,2}$/.test(value)) {
          throw new InputError(`Required parameter ${name} was null or undefined when calling ${path}`);
        }
        return encodeURIComponent(value);
      }),
    );
    for (const [name, value] of Object.entries(query)) {
      if (this.encode(value) !== '') url.searchParams.append(name, this.encode(value));
    }
    const request = { method, url, headers: { accept: 'application/json', ...headers } };
    if (body === undefined || isForm(body)) return { ...request, body };
    const jsonHeaders = { ...request.headers, 'content-type': 'application/json-patch+json' };
    return { ...request, headers: jsonHeaders, body: stringifyJson(pairedBody(this.dialect.pairings, path, body)) };
  }

  private encode(value: Parameter): string {
    if (value instanceof Date) return queryDate(this.dialect, value);
    return value instanceof Money ? value.text : String(value ?? '');
  }

  /** For a call that changes nothing: it follows a redirect, and waits for a limiter. */
  private async patiently(request: HttpRequest, sentWith?: Tokens): Promise<Answer> {
    const { pace } = this.options.transport;
    for (let waitedMs = 0; ; ) {
      await pace.takeTurn();
      const answer = await this.exchange({ ...request, isRead: true }, sentWith);
      const throttling = throttlingIn(answer.status, answer.headers);
      if (!throttling) return answer;
      waitedMs += throttling.waitMs;
      if (waitedMs > longestCallWaitMs) throw throttling;
      pace.hold(throttling.waitMs);
    }
  }

  private async exchange(request: HttpRequest, sentWith?: Tokens): Promise<Answer> {
    const sentAt = performance.now();
    const reply = await this.options.transport.send({
      ...request,
      // The old pair is spent by now, so the new one is saved before the body can fail.
      onHeaders: (headers) => {
        const issued = tokensIn(headers);
        if (sentWith && issued && issued.access !== sentWith.access) this.options.tokens.replace(sentWith, issued);
      },
    });
    const receivedAt = performance.now();
    const answer = readAnswer(reply);
    const timestamp = fieldOf(answer.body, 'timestamp');
    if (typeof timestamp === 'number' && timestamp > 1e12 && timestamp < 1e13) {
      this.clock.observe(timestamp, sentAt, receivedAt);
    }
    return answer;
  }

  /** Renews a pair that has expired by the server's clock. */
  async validTokens(): Promise<Tokens> {
    const tokens = this.options.tokens.current();
    return tokens && !hasExpired(tokens, this.clock.now()) ? tokens : this.renew(tokens);
  }

  /** `refused` is a read that was answered 401, and so is known to need the sign-in. */
  private renew(stale: Tokens | undefined, refused?: HttpRequest): Promise<Tokens> {
    this.renewal ??= this.options.tokens
      .exclusively(() => this.renewLocked(stale, refused))
      .catch((error) => {
        // The call that was waiting for this has not left.
        throw error instanceof TransportError ? new TransportError(error.text, 'unreachable', error.obstacle) : error;
      })
      .finally(() => {
        this.renewal = undefined;
      });
    return this.renewal;
  }

  private async renewLocked(stale: Tokens | undefined, refused: HttpRequest | undefined): Promise<Tokens> {
    const stored = this.options.tokens.reread();
    if (stored && stored.access !== stale?.access && !hasExpired(stored, this.clock.now())) return stored;
    const renewed = stored && (await this.refresh(stored, [this.prepare('GET', guardedRead, {}), refused]));
    if (renewed) return renewed;
    const signedIn = await this.options.signInAgain?.().catch((error) => {
      throw error instanceof SignedOutError ? this.signedOut(stored, error) : error;
    });
    if (!signedIn) throw this.signedOut(stored);
    return signedIn;
  }

  /** Offers the refresh token on each read until a new pair comes. Undefined if the server refuses it. */
  private async refresh(stored: Tokens, reads: (HttpRequest | undefined)[]): Promise<Tokens | undefined> {
    if (stored.refresh) this.options.tokens.checkStorable();
    const offer: Record<string, string> = stored.refresh ? { 'x-authorization': `Bearer ${stored.refresh}` } : {};
    for (const read of reads) {
      if (!read) continue;
      const request = withBearer({ ...read, headers: { ...read.headers, ...offer } }, stored);
      const answer = await withRetries(() => this.patiently(request, stored));
      if (saysSignedOut(answer)) return undefined;
      const issued = tokensIn(answer.headers);
      if (issued) return issued;
    }
    return stored;
  }

  private signedOut(rejected: Tokens | undefined, error = new SignedOutError()): SignedOutError {
    if (rejected) this.options.tokens.replace(rejected, undefined);
    if (!this.options.tokens.current()) this.options.onSignedOut?.();
    return error;
  }
}

function parsed<T>(answer: Answer, path: string, schema: Schema<T>): T {
  const source = path.replace(/\/\{.*/, '');
  return parseWire(schema, openEnvelope(answer, source), source);
}

const withBearer = (request: HttpRequest, { access }: Tokens): HttpRequest => ({
  ...request,
  headers: { ...request.headers, authorization: `Bearer ${access}` },
});

/** A timeout is not among these: the operator has already waited as long as they asked to. */
const mayPass = (error: unknown) =>
  error instanceof TransportError
    ? (error.kind === 'unreachable' && !error.tookAllTheTime) || error.kind === 'dropped'
    : error instanceof RefusedError && error.status === 429;

async function withRetries<T>(read: () => Promise<T>): Promise<T> {
  for (const pause of readBackoff) {
    try {
      return await read();
    } catch (error) {
      if (!mayPass(error)) throw error;
      await sleep(pause);
    }
  }
  return read();
}
