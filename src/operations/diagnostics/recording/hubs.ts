// The recorded hub calls against ours. Arguments have no names, so each is known by what it can hold.
import type { Client } from '../../../api/http/client.ts';
import { pairedArguments } from '../../../api/http/pairings.ts';
import { LosslessNumber } from '../../../domain/json.ts';
import { joined, t } from '../../../text/phrase.ts';
import { type Diagnosis, differs, holds, proved } from '../doctor/finding.ts';
import { fieldsIn } from '../doctor/reads.ts';
import { bothSides, notRecorded, stateIt } from './calls.ts';
import { isPlainName, type Recording } from './har.ts';

const methods = {
  chat: {
    getcustomerservice: '',
    getgroup: '',
    getuserlist: 'type',
    seachuid: 'userId',
    getprivatelist: 'userId type minId size',
    getpubliclist: 'lotteryId playId minId size',
    privatesend: 'userId type contentType content',
    publicsend: 'lotteryId playId contentType content',
  },
  manage: {
    heartbeat: '',
    loadTelUsers: 'operator',
    loadTelMember: 'operator TelGpId',
    changeLotteryStatus: 'TelGpId operator TelGpLotteryid TelGpSetType status',
    checkTel: 'appid hash phone',
    loginTel: 'appid hash phone',
    sendYZM: 'code',
    logoutTel: '',
  },
};

const texts = ['content', 'hash', 'phone', 'code'];
const forms: Record<string, RegExp> = {
  contentType: /^[12]$/,
  status: /^[012]$/,
  size: /^[1-9]\d{0,2}$/,
  phone: /^\+?[\d -]+$/,
  hash: /^\w{32}$/,
};
/** These hold an id that some reply has given under the same name. */
const ids = ['userid', 'type', 'lotteryid', 'playid', 'telgpid'];

const typeOf = (value: unknown) => (value instanceof LosslessNumber ? 'number' : typeof value);
const typeFor = (name: string) => (texts.includes(name) ? 'string' : 'number');

const ordersOf = (names: readonly string[]): string[][] =>
  names.length === 0
    ? [[]]
    : names.flatMap((name) => ordersOf(names.filter((other) => other !== name)).map((rest) => [name, ...rest]));

function idsIn({ exchanges, heard }: Recording): Map<string, Set<string>> {
  const seen = new Map<string, Set<string>>();
  // The latest reply on each path: most of a long recording is polling.
  const latest = new Map(exchanges.map(({ path, reply }) => [path, reply?.data]));
  for (const [name, value] of fieldsIn([heard, [...latest.values()]])) {
    const key = name.toLowerCase();
    if (ids.includes(key)) seen.set(key, (seen.get(key) ?? new Set()).add(String(value)));
  }
  return seen;
}

function compareMethod(
  client: Client,
  method: string,
  names: string[],
  calls: unknown[][],
  seen: Map<string, Set<string>>,
): Diagnosis {
  const isTyped = (name: string, value: unknown) => typeOf(value) === typeFor(name);
  const isLikely = (name: string, value: unknown) =>
    forms[name]?.test(String(value)) ?? seen.get(name.toLowerCase())?.has(String(value)) ?? true;
  const fitting = (orders: string[][], fits: typeof isTyped) =>
    orders.filter((order) =>
      calls.every((values) => values.length === order.length && order.every((name, at) => fits(name, values[at]))),
    );
  const typed = fitting(ordersOf(names), isTyped);
  const likely = fitting(typed, isLikely);
  const [only, ...more] = likely.length > 0 ? likely : typed;
  const ours = pairedArguments(client.dialect.pairings, method, names);
  if ([only, ...more].some((order) => order?.join() === ours.join())) return holds(method);

  const placesOf = (order: string[]) => `${method}=${order.map((name) => names.indexOf(name) + 1).join(':')}`;
  if (only && more.length === 0)
    return {
      ...differs(method, bothSides(method, ours.join(', '), only.join(', '))),
      proved: { key: 'pairings', value: placesOf(only) },
    };
  const sent = ours.map((name) => `${names.indexOf(name) + 1} ${name} (${typeFor(name)})`).join(', ');
  return differs(
    method,
    joined(
      [bothSides(method, sent, calls.at(-1)?.map(typeOf).join(', ') ?? ''), only && stateIt(placesOf(only))],
      '; ',
    ),
  );
}

export function* compareHubs(client: Client, recording: Recording): Generator<Diagnosis> {
  const seen = idsIn(recording);
  const left = new Set(recording.invocations);
  for (const hub of ['manage', 'chat'] as const) {
    const paths = new Set<string>();
    for (const [method, parameters] of Object.entries(methods[hub])) {
      const own = recording.invocations.filter((each) => each.method.toLowerCase() === method.toLowerCase());
      // Either hub may have a heartbeat, so it tells a path only where nothing else does.
      for (const each of own) if (left.delete(each) && method !== 'heartbeat') paths.add(each.path);
      const calls = own.map(({ values }) => values);
      yield own.length > 0
        ? compareMethod(client, method, parameters.split(' ').filter(Boolean), calls, seen)
        : notRecorded(method);
    }
    const isChat = (path: string) =>
      recording.invocations.some((each) => each.path === path && each.method.toLowerCase() in methods.chat);
    if (hub === 'manage')
      for (const { path, method } of recording.invocations)
        if (/^heartbeat$/i.test(method) && !isChat(path)) paths.add(path);
    const [path, ...others] = paths;
    yield path && others.length === 0
      ? proved(`${hub}-hub`, client.dialect[`${hub}Hub`], path)
      : notRecorded(`${hub}-hub`);
  }
  for (const method of new Set([...left].map((each) => each.method).filter(isPlainName)))
    yield differs(
      method,
      t('网页端有这个 hub 方法，lotdesk 没有', 'the web client calls this hub method, and lotdesk does not'),
    );
}
