// Each recorded call against ours: its method, query, body and reply.
import { finderByPath } from '../../../api/diagnostics/catalogue/index.ts';
import type { Client } from '../../../api/http/client.ts';
import { callName, pairedBody } from '../../../api/http/pairings.ts';
import { fieldOf, parseWire } from '../../../api/http/wire.ts';
import { ExpectedError, fateOf } from '../../../domain/errors.ts';
import { isPlainObject } from '../../../domain/json.ts';
import { groupBy } from '../../../domain/pool.ts';
import { UnreadableRowsError } from '../../../domain/unreadable.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { type BuiltCall, isBlank, overlaid } from '../doctor/bodies.ts';
import { typesOf } from '../doctor/compare.ts';
import { type Diagnosis, differs, holds, unchecked } from '../doctor/finding.ts';
import { kindName, kindsOfCall } from '../doctor/kinds.ts';
import { cannotRead, judgeReply } from '../doctor/reads.ts';
import { type Exchange, isPlainName } from './har.ts';

/** A difference, and the pairing that mends it if only one fits. */
interface Difference {
  text: Phrase;
  pairing?: string;
}

const typeOf = (value: unknown) =>
  value == null ? 'null' : String(typesOf(value, 'body')[0]).replace('integer', 'number');
const listed = (fields: [string, unknown][]) => fields.map(([name, value]) => `${name} (${typeOf(value)})`).join(', ');

export const bothSides = (at: string, ours: string, theirs: string): Phrase =>
  t(
    `${at}：我们发 ${ours || '—'}，网页端发 ${theirs || '—'}`,
    `${at}: we send ${ours || '—'}, the web client ${theirs || '—'}`,
  );

export const stateIt = (example: string): Phrase =>
  t(`可用 lotdesk profile set pairings ${example} 指定`, `state it with lotdesk profile set pairings ${example}`);

function* bodyDifferences(
  client: Client,
  entry: BuiltCall,
  ours: unknown,
  theirs: unknown,
  at: string,
): Generator<Difference> {
  if (ours == null || theirs == null) return;
  if (typeOf(ours) !== typeOf(theirs)) return yield { text: bothSides(at, typeOf(ours), typeOf(theirs)) };
  if (Array.isArray(ours)) yield* bodyDifferences(client, entry, ours[0], (theirs as unknown[])[0], `${at}[]`);
  if (!isPlainObject(ours) || !isPlainObject(theirs)) return;

  const sentAs = (name: string) =>
    Object.keys(pairedBody(client.dialect.pairings, entry.path, { [name]: 0 }) as object)[0] as string;
  const own = Object.entries(ours).filter(([, value]) => value !== undefined);
  for (const [name, value] of own)
    yield* bodyDifferences(client, entry, value, fieldOf(theirs, sentAs(name)), `${at}.${sentAs(name)}`);
  const sent = new Set(own.map(([name]) => sentAs(name).toLowerCase()));
  let onlyOurs = own.filter(
    ([name]) => fieldOf(theirs, sentAs(name)) === undefined && entry.ownNames.has(name.toLowerCase()),
  );
  let onlyTheirs = Object.entries(theirs).filter(([name]) => !sent.has(name.toLowerCase()) && isPlainName(name));
  // Without a row of the server's, their other names cannot be told from those that we would send back too.
  if (entry.lacksRow && onlyOurs.length === 0) return;

  const call = callName(entry.path);
  for (const [type, [mine, ...more]] of groupBy(onlyOurs, ([, value]) => typeOf(value))) {
    const [other, ...others] = onlyTheirs.filter(([, value]) => [type, 'null'].includes(typeOf(value)));
    if (!mine || !other || typeOf(other[1]) !== type || more.length + others.length > 0 || entry.lacksRow) continue;
    yield { text: bothSides(at, sentAs(mine[0]), other[0]), pairing: `${call}.${mine[0]}=${other[0]}` };
    [onlyOurs, onlyTheirs] = [onlyOurs.filter((each) => each !== mine), onlyTheirs.filter((each) => each !== other)];
  }
  // What they leave out may not have been needed, and what they send blank binds the same if we leave it out.
  if (onlyTheirs.length === 0 || (onlyOurs.length === 0 && onlyTheirs.every(([, value]) => isBlank(value)))) return;
  const way = onlyOurs[0] && stateIt(`${call}.${onlyOurs[0][0]}=NAME`);
  yield { text: joined([bothSides(at, listed(onlyOurs), listed(onlyTheirs)), way], '; ') };
}

/** Filters that the web client has and we do without. */
const unusedFilters = /^(id|lotteryid|pageindex|pagesize)$/i;

function* queryDifferences(
  { call: { query = {} }, isWrite }: BuiltCall,
  exchanges: readonly Exchange[],
): Generator<Difference> {
  const theirs = Object.entries(overlaid(exchanges.map((each) => each.query)) as object);
  const isOurs = (name: string) => Object.keys(query).some((own) => own.toLowerCase() === name.toLowerCase());
  const others = theirs.filter(
    ([name, value]) =>
      value && isPlainName(name) && !isOurs(name) && name !== '_' && (isWrite || !unusedFilters.test(name)),
  );
  if (others.length > 0)
    yield { text: bothSides('query', Object.keys(query).join(', '), others.map(([name]) => name).join(', ')) };
}

/** Only in our own words and names: an error's text may quote the reply. */
function replyDifference({ name, schema, isWrite }: BuiltCall, data: unknown): Phrase | undefined {
  try {
    const parsed = parseWire(schema, data, name);
    const finding = isWrite ? undefined : judgeReply(name, data, parsed, cannotRead);
    return finding?.status === 'differs' ? finding.detail : undefined;
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    if (error instanceof UnreadableRowsError) return cannotRead(error.rows);
    if (fateOf(error) === 'declined') return undefined;
    return t(`回复的形状不对（${typeOf(data)}）`, `the reply has another shape (${typeOf(data)})`);
  }
}

const mostReplies = 20;

export function notRecorded(check: string): Diagnosis {
  const actions = [...new Set(kindsOfCall(check).map(kindName))];
  const next = actions.length > 0 && joined([t('下次请操作：', 'next time, do this: '), joined(actions, ' / ')], '');
  return unchecked(check, joined([t('录制里没有', 'not in the recording'), next], t('；', '; ')));
}

function findingsOn(client: Client, entry: BuiltCall, recorded: readonly Exchange[]): Diagnosis[] {
  const { name, method } = entry;
  const exchanges = recorded.filter((each) => each.method === method);
  if (recorded[0] && !exchanges[0]) return [differs(name, bothSides('method', method, recorded[0].method))];
  if (!exchanges[0]) return [notRecorded(name)];
  const replies = exchanges.flatMap(({ reply }) => reply ?? []).slice(-mostReplies);
  const body = overlaid(exchanges.map((each) => each.body));
  const found: Difference[] = [
    ...queryDifferences(entry, exchanges),
    ...bodyDifferences(client, entry, entry.body ?? {}, body, 'body'),
    ...(body === undefined && entry.body !== undefined ? [{ text: bothSides('body', 'JSON', '') }] : []),
    ...replies
      .flatMap(({ data }) => replyDifference(entry, data) ?? [])
      .slice(0, 1)
      .map((text) => ({ text })),
  ];
  const open = found.filter(({ pairing }) => !pairing).map(({ text }) => text);
  const findings = [
    ...found.flatMap(({ text, pairing }): Diagnosis[] =>
      pairing ? [{ ...differs(name, text), proved: { key: 'pairings', value: pairing } }] : [],
    ),
    ...(open.length > 0 ? [differs(name, joined(open, '; '))] : []),
  ];
  return findings.length > 0 ? findings : [holds(name)];
}

export function compareCalls(
  client: Client,
  entries: readonly BuiltCall[],
  exchanges: readonly Exchange[],
): Diagnosis[] {
  const entriesAt = finderByPath(client, entries);
  const byEntry = groupBy(exchanges, ({ path, method }) => {
    const fitting = entriesAt(path);
    return fitting.find((entry) => entry.method === method) ?? fitting[0];
  });
  // Beyond the controller and the action, a path holds values.
  const outline = ({ method, path }: Exchange) =>
    `${method} ${path
      .split('/')
      .map((part, at) => (at === 0 || (at < 4 && isPlainName(part)) ? part : '{}'))
      .join('/')}`;
  const strangers = [...new Set(byEntry.get(undefined)?.map(outline))];
  return [
    ...entries
      .filter(({ group }) => group === 'read' || group === 'write')
      .flatMap((entry) => findingsOn(client, entry, byEntry.get(entry) ?? [])),
    ...strangers.map((name) =>
      differs(name, t('网页端有这个调用，lotdesk 没有', 'the web client makes this call, and lotdesk does not')),
    ),
  ];
}
