// Any call at all, for `lotdesk api`.

import { unescape as percentDecoded } from 'node:querystring';
import type { Call, Client } from '../../../api/http/client.ts';
import { type Answer, openEnvelope } from '../../../api/http/envelope.ts';
import { newForm } from '../../../api/http/undici.ts';
import { fieldOf, parseWire } from '../../../api/http/wire.ts';
import { withSecretsMasked } from '../../../api/http/wire-log.ts';
import { InputError, RefusedError } from '../../../domain/errors.ts';
import { isObject, stringifyJson } from '../../../domain/json.ts';
import { isSecretName, masked } from '../../../domain/secrets.ts';
import { readJson } from '../../../engine/files/json.ts';
import type { Session } from '../../../engine/session.ts';
import type { Change, Plan } from '../../../engine/write/plan.ts';
import { en, joined, t, zh } from '../../../text/phrase.ts';
import { allExclusions } from '../../players/protection/exclusions.ts';
import { banChange } from '../../players/protection/guards.ts';
import type { RawTarget } from './target.ts';

export function parseBody(text: string, source: string): unknown {
  if (text.includes(`"${masked}"`)) {
    throw new InputError(
      t(
        `${source} 含有 ${masked}，它会覆盖真正的密钥`,
        `${source} contains ${masked}, which would overwrite the real secret`,
      ),
    );
  }
  if (!text.trim()) throw new InputError(t(`${source} 是空的`, `${source} is empty`));
  try {
    return readJson(text);
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The parser's own message quotes the text, which may hold a secret.
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position && text.slice(0, Number(position)).split('\n').length;
    const near = line && t(`（第 ${line} 行）`, ` (line ${line})`);
    throw new InputError(
      joined([t(`${source} 不是有效的 JSON`, `${source} is not valid JSON`), near || undefined], ''),
    );
  }
}

export async function asForm(body: unknown): Promise<unknown> {
  if (!isObject(body))
    throw new InputError(t('--form 需要 --input 给出一个 JSON 对象', '--form needs a JSON object in --input'));
  const form = await newForm();
  for (const [name, value] of Object.entries(body))
    form.set(name, typeof value === 'string' ? value : stringifyJson(value));
  return form;
}

/** Values that may be secrets. A setting's `value` counts, as its write names only an id. */
function secretsIn(value: unknown, name = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => secretsIn(item, name));
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => secretsIn(item, key));
  return typeof value === 'string' && value.length > 3 && (isSecretName(name) || /^value$/i.test(name)) ? [value] : [];
}

export class RawCall {
  answer: Answer | undefined;
  /** Why the last try failed. */
  failure: unknown;
  private readonly secrets: string[];

  /** `body` is as it was read; `sent` is the form in which it travels. */
  constructor(
    private readonly target: RawTarget,
    private readonly body: unknown,
    private readonly sent: Call['body'],
  ) {
    this.secrets = [...target.secrets, ...secretsIn(body)];
  }

  /** The reply's JSON with its secrets masked, or undefined when it is not JSON. */
  get json(): unknown {
    const body = this.answer?.body;
    const scrubbed = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(scrubbed);
      if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, scrubbed(item)]));
      return typeof value === 'string' ? this.scrub(value) : value;
    };
    return scrubbed(withSecretsMasked(body));
  }

  /** False is the server's no. A reply without an envelope is fine for a read: it may be a file. */
  async send(client: Client): Promise<boolean> {
    const { method, path, shown, signsIn, kind, result } = this.target;
    if (signsIn) client.checkWritable();
    const route = signsIn ? 'unsigned' : kind === 'read' ? 'signedRead' : 'signedWrite';
    // Its body goes as it was typed.
    const answer = await client.withDialect({ pairings: {} })[route](method, path, { body: this.sent });
    this.answer = answer;
    const hasEnvelope = ['succeeded', 'code'].some((name) => fieldOf(answer.body, name) !== undefined);
    const isBare = kind !== 'write' || (answer.bytes.length === 0 && !result);
    if (answer.status < 300 && !hasEnvelope && isBare) return true;
    try {
      const data = openEnvelope(answer, shown);
      if (kind !== 'write') return true;
      if (result) return parseWire(result, data, shown);
      // Nothing says what this call's success looks like, so only the usual ways of saying no count as one.
      return ![false, -99].includes((isObject(data) ? fieldOf(data, 'data') : data) as number);
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      // A refusal may quote what it was sent.
      throw new RefusedError(t(this.scrub(zh(error.text)), this.scrub(en(error.text))), error.fate, error.status);
    }
  }

  /** Of the body, only the fields' names reach the journal: nothing says which of its values are secrets. */
  plan(session: Session): Plan {
    const { api } = session;
    const { shown, kind, isDestructive } = this.target;
    const names = new Set([this.body].flat().flatMap((item) => (isObject(item) ? Object.keys(item) : [])));
    const label = names.size > 0 ? `${shown} {${[...names].join(', ')}}` : shown;
    const send = () => {
      this.failure = undefined;
      return this.send(api).catch((error) => {
        this.failure = error;
        throw error;
      });
    };
    return {
      action: 'api',
      title: t('直接调用接口', 'Call the API directly'),
      needsProfileName: isDestructive,
      minor: kind === 'unlisted',
      changes: [{ label: label.slice(0, 500), send, ...this.forGuards(session) }],
    };
  }

  /** What the guards must know of a call that can get round an exclusion, or give someone a sign-in. */
  private forGuards(session: Session): Partial<Change> {
    const { body, target } = this;
    if (target.setsPlayerState) {
      const numbers = `${percentDecoded(target.path)} ${stringifyJson(body)}`.normalize('NFKC').match(/[1-9]\d*/g);
      return { traits: [banChange({ players: [...new Set(numbers)], to: 'other' })] };
    }
    if (target.setsMemberState && Number(fieldOf(body, 'State')) !== 0) {
      const member = String(fieldOf(body, 'MId'));
      const owners = allExclusions(session).filter(({ turnedOff }) => turnedOff.some(({ MId }) => MId === member));
      return { traits: [banChange({ players: owners.map(({ userId }) => userId), to: 'other' })] };
    }
    if (!target.savesAdmin || !fieldOf(body, 'loginPwd')) return {};
    const [id, signIn] = ['id', 'loginName'].map((name) => String(fieldOf(body, name) ?? ''));
    return { journal: { signIn: signIn || '?', target: id || undefined } };
  }

  private scrub(text: string): string {
    return this.secrets.reduce((result, secret) => result.replaceAll(secret, masked), text);
  }
}
