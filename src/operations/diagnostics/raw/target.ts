// What a typed method and path stand for.
import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { catalogue, finderByPath } from '../../../api/diagnostics/catalogue/index.ts';
import type { Client } from '../../../api/http/client.ts';
import { accepted, codeZero, completed, success } from '../../../api/http/saving.ts';
import type { Schema } from '../../../api/http/wire.ts';
import { GuardError, InputError } from '../../../domain/errors.ts';
import { isSecretName, masked } from '../../../domain/secrets.ts';
import { t } from '../../../text/phrase.ts';

export const methods = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

/** These have checks of their own: limits, holds, keys, and a look at the server when the reply leaves a doubt. */
const properCommands = {
  'pay-verify': 'orders approve | cancel',
  SaveUpDown: 'orders approve | risk',
  'pay-agent-hand': 'points send | deduct',
  'rebate-all-verification': 'rebates confirm | cancel',
  'agent-verift': 'rebates confirm | cancel',
  'rebate-insert': 'rebates grant',
  SaveMemberBalance: 'members balance',
  ClearMember: 'members clear',
};

export interface RawTarget {
  method: string;
  /** Below the base URL, with its query. */
  path: string;
  /** Fit for the screen and the journal. */
  shown: string;
  /** The secrets that `shown` leaves out. */
  secrets: string[];
  /** `unlisted` is a GET that the catalogue lacks: most likely a read, but an older controller may write on any method. */
  kind: 'read' | 'unlisted' | 'write';
  /** Reads a write's result, where the call is a known one. */
  result: Schema<boolean> | undefined;
  /** Its reply carries tokens, which must not take the place of the profile's. */
  signsIn: boolean;
  isDestructive: boolean;
  /** It can lift a ban. */
  setsPlayerState: boolean;
  setsMemberState: boolean;
  savesAdmin: boolean;
}

/** The path as the most forgiving server, behind the most forgiving proxy, would read it. */
function canonical(path: string): string {
  const decoded = percentDecoded(path);
  if (decoded !== path) return canonical(decoded);
  const plain = path.normalize('NFKC').toUpperCase().toLowerCase().replaceAll('\\', '/');
  return posix.normalize(plain.replace(/;[^/]*|\s/g, '')).replace(/\/+$/, '');
}

const lettersOf = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '');

function urlFor(client: Client, typed: string): URL {
  const { baseUrl } = client.options;
  const text = typed.trim();
  if (!text) throw new InputError(t('路径不能为空', 'The path must not be empty'));
  const isWhole = /^[a-z][a-z\d+.-]*:/i.test(text) && URL.canParse(text);
  const url = isWhole ? new URL(text) : client.urlOf(/^api\//i.test(text) ? `/${text}` : text);
  if (!url.href.startsWith(`${new URL(baseUrl).href.replace(/\/$/, '')}/`)) {
    throw new InputError(t(`只能访问 ${baseUrl} 之下的路径`, `Only paths under ${baseUrl} can be reached`));
  }
  return url;
}

export async function targetOf(
  client: Client,
  typedMethod: string,
  typedPath: string,
  query: readonly string[],
): Promise<RawTarget> {
  const method = typedMethod.toUpperCase();
  if (!methods.includes(method))
    throw new InputError(t(`方法只能是 ${methods.join('、')}`, `The method is one of ${methods.join(', ')}`));
  const url = urlFor(client, typedPath);
  for (const pair of query) {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new InputError(t('--query 的写法是 名称=值', '--query takes name=value'));
    url.searchParams.append(name, value);
  }
  const below = url.pathname.slice(new URL(client.options.baseUrl).pathname.replace(/\/$/, '').length);
  const path = canonical(below);
  const letters = lettersOf(path);

  const command = Object.entries(properCommands).find(([call]) => letters.includes(lettersOf(call)))?.[1];
  if (command) {
    throw new GuardError(
      t(
        `这个调用可能动分，lotdesk api 不发送。请用 lotdesk ${command}`,
        `This call can move points, so lotdesk api does not send it. Use lotdesk ${command}`,
      ),
    );
  }
  const placeholder = /\{\w+\}/.exec(percentDecoded(below))?.[0];
  if (placeholder) throw new InputError(t(`请把 ${placeholder} 换成值`, `Put a value in place of ${placeholder}`));

  const known = finderByPath(client, await catalogue(client))(path);
  const write = known.find(({ isWrite }) => isWrite);
  const isKnownRead = known.some((entry) => entry.method === method || method === 'GET');

  const token = letters.includes('vailedinfo') ? below.split('/').findLast(Boolean) : undefined;
  const pairs = [...url.searchParams];
  const shownQuery = pairs.map(([name, value]) => `${name}=${isSecretName(name) ? masked : value}`).join('&');
  return {
    method,
    path: below + url.search.replaceAll('{', '%7B'),
    shown: `${method} ${token ? below.replace(token, masked) : below}${shownQuery && `?${shownQuery}`}`,
    secrets: [token ?? '', ...pairs.filter(([name]) => isSecretName(name)).map(([, value]) => value)].filter(Boolean),
    kind: write || !(isKnownRead || method === 'GET') ? 'write' : isKnownRead ? 'read' : 'unlisted',
    result: [accepted, codeZero, completed, success].find((schema) => schema === write?.schema),
    signsIn: /system(account)?login$|systemregister$/.test(letters),
    setsPlayerState: letters.includes('userupdatestate'),
    setsMemberState: letters.includes('savememberstate'),
    savesAdmin: /account(sup|updateing)$/.test(letters),
    isDestructive: letters.includes('initrobot'),
  };
}
