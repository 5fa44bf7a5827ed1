// The server's names for the fields of our bodies, and its order of a hub method's arguments.
import { InputError } from '../../domain/errors.ts';
import { isPlainObject } from '../../domain/json.ts';
import { t } from '../../text/phrase.ts';

/** `pay/pay-verify.isconfirm` has a name, and `privatesend` an order such as `4:1:2:3`. Keys are in lower case. */
export type Pairings = Readonly<Record<string, string>>;

const isOrder = (text: string) =>
  text
    .split(':')
    .toSorted()
    .every((place, at) => place === String(at + 1));

export function parsePairings(text: string): Pairings {
  const entries = text.split(/[\s,，]+/).filter(Boolean);
  return Object.fromEntries(
    entries.map((entry) => {
      const [, key = '', theirs = ''] = /^(.+)=(.+)$/.exec(entry) ?? [];
      const isField = /^[\w/-]+\.\w+$/.test(key) && /^[a-z_][\w-]*$/i.test(theirs);
      if (isField || (/^\w+$/.test(key) && isOrder(theirs))) return [callName(key).toLowerCase(), theirs];
      const forms = 'pay/pay-verify.isConfirm=confirmed, privatesend=4:1:2:3';
      throw new InputError(t(`看不懂 ${entry}；写法如 ${forms}`, `Cannot read ${entry}; write it as ${forms}`));
    }),
  );
}

/** The later replace the earlier, however much of the call's name each spells out. */
export function withPairings(earlier: Pairings = {}, later: Pairings = {}): Pairings {
  const isSame = (a: string, b: string) => `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);
  const kept = Object.entries(earlier).filter(([key]) => !Object.keys(later).some((other) => isSame(key, other)));
  return Object.fromEntries([...kept, ...Object.entries(later)].sort());
}

export const pairingsText = (pairings: Pairings): string =>
  Object.entries(pairings)
    .map((entry) => entry.join('='))
    .join(' ');

/** How a pairing names a call: its path without `/api/` and parameters. */
export const callName = (path: string): string => path.replace(/^\/?(api\/)?|\/\{.*/g, '');

/** The end of the call's name is enough. */
export const isPairingOf = (key: string, path: string): boolean =>
  `/${callName(path)}`.toLowerCase().endsWith(`/${key.replace(/\..*/, '')}`);

/** Fields are renamed at any depth. */
export function pairedBody(pairings: Pairings, path: string, body: unknown): unknown {
  const own = Object.entries(pairings).filter(([key]) => isPairingOf(key, path));
  const names = new Map(own.map(([key, theirs]) => [key.split('.')[1], theirs]));
  const renamed = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(renamed);
    if (!isPlainObject(value)) return value;
    const entries = Object.entries(value).map(([name, item]) => [names.get(name.toLowerCase()), name, renamed(item)]);
    // A row that goes back whole may have their name too, with the old value.
    const taken = entries.flatMap(([theirs]) => (theirs ? String(theirs).toLowerCase() : []));
    const kept = entries.filter(([theirs, name]) => theirs || !taken.includes(String(name).toLowerCase()));
    return Object.fromEntries(kept.map(([theirs, name, item]) => [theirs ?? name, item]));
  };
  return names.size > 0 ? renamed(body) : body;
}

/** An order lists, for each of the server's places, which of our arguments goes there. */
export function pairedArguments<T>(pairings: Pairings, method: string, values: readonly T[]): T[] {
  const order = pairings[method.toLowerCase()]?.split(':');
  if (order && order.length !== values.length) {
    const count = values.length;
    throw new InputError(t(`pairings：${method} 有 ${count} 个参数`, `pairings: ${method} has ${count} arguments`));
  }
  return order?.map((place) => values[Number(place) - 1] as T) ?? [...values];
}
