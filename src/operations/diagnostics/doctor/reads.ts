import { callMadeBy, type KnownCall } from '../../../api/diagnostics/catalogue/index.ts';
import { placeholders, type SampleValues } from '../../../api/diagnostics/catalogue/sample.ts';
import type { Client } from '../../../api/http/client.ts';
import { openEnvelope } from '../../../api/http/envelope.ts';
import { parseWire } from '../../../api/http/wire.ts';
import { withSecretsMasked } from '../../../api/http/wire-log.ts';
import { payTypeNames } from '../../../api/money/orders.ts';
import { listUserAccounts } from '../../../api/players/users.ts';
import { listBets } from '../../../api/reports/bets.ts';
import { listReportedBets } from '../../../api/reports/legacy-reports.ts';
import { lotteryNames, playNames } from '../../../api/settings/names.ts';
import { groupNames } from '../../../api/telegram/groups.ts';
import { ExpectedError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { isObject, stringifyJson } from '../../../domain/json.ts';
import type { Page } from '../../../domain/paging.ts';
import { blankedIn, describeUnreadable, type UnreadableRow } from '../../../domain/unreadable.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { type Diagnosis, differs, emptyReply, holds, orFailure, orNothing, unchecked } from './finding.ts';

/** Ids that the server really has, for the reads that need one. */
export async function knownIds(client: Client, operator: Id): Promise<SampleValues> {
  const given = { ...placeholders(client.clock.now()), operator, filter: {} };
  const { range, page } = given;
  const first = async (names: Promise<{ value: Id }[]>) => (await orNothing(names))?.[0]?.value ?? given.rowId;
  const firstRow = async <Row>(rows: Promise<{ rows: Row[] }>) => (await orNothing(rows))?.rows[0];
  const player =
    (await firstRow(listBets(client, { range }, page))) ?? (await firstRow(listUserAccounts(client, {}, page)));
  return {
    ...given,
    user: player?.userId ?? given.user,
    rowId: (await firstRow(listReportedBets(client, { keyword: '', range }, page)))?.OId ?? given.rowId,
    lottery: await first(lotteryNames(client)),
    play: await first(playNames(client)),
    payType: await first(payTypeNames(client)),
    group: await first(groupNames(client, operator)),
  };
}

/** Every key and value, at any depth. */
export function* fieldsIn(value: unknown): Generator<[string, unknown]> {
  if (Array.isArray(value)) for (const item of value) yield* fieldsIn(item);
  if (!isObject(value)) return;
  for (const [name, item] of Object.entries(value)) {
    if (name === 'wire') continue;
    yield [name, item];
    yield* fieldsIn(item);
  }
}

/** A field that is not sent reads as empty, so a renamed one would never fail a parse. */
function absentFields(data: unknown, parsed: unknown): string[] {
  const arrived = new Set([...fieldsIn(data)].map(([name]) => name.toLowerCase()));
  const fields = [...fieldsIn(parsed)];
  const filled = new Set(fields.filter(([, value]) => value != null && value !== '').map(([name]) => name));
  return [...new Set(fields.map(([name]) => name))].filter(
    (name) => !filled.has(name) && !arrived.has(name.toLowerCase()),
  );
}

/** The only way in which doctor sends a call of the catalogue. */
async function read(client: Client, { sample }: KnownCall, given: SampleValues) {
  const { method, path, call, schema, isWrite } = await callMadeBy(client, sample, given);
  if (isWrite) throw new Error(`${path} is not a read`);
  const data = openEnvelope(await client.signedRead(method, path, call), path);
  return { data, parsed: parseWire(schema, data, path) };
}

export async function checkRead(client: Client, entry: KnownCall, given: SampleValues): Promise<Diagnosis> {
  const { name, group } = entry;
  if (group === 'readWithTrace')
    return unchecked(name, t('读取可能改变服务器的状态', 'reading it may change something'));
  const result = await orFailure(read(client, entry, given));
  if (result instanceof ExpectedError) return differs(name, result.text);
  return judgeReply(name, result.data, result.parsed, describeUnreadable);
}

export function cannotRead(rows: readonly Pick<UnreadableRow, 'fields'>[]): Phrase {
  const names = [...new Set(rows.flatMap(({ fields }) => fields))].join(', ');
  return t(`字段无法读取：${names}`, `fields cannot be read: ${names}`);
}

export function judgeReply(
  name: string,
  data: unknown,
  parsed: unknown,
  describe: (rows: UnreadableRow[]) => Phrase,
): Diagnosis {
  const { unreadable } = (isObject(parsed) ? parsed : {}) as Partial<Page<unknown>>;
  if (unreadable) return differs(name, describe(unreadable));
  const rows = isObject(parsed) ? (parsed.rows ?? parsed) : parsed;
  if (data == null || rows === null || (Array.isArray(rows) && rows.length === 0)) return emptyReply(name);
  const fields = [rows].flat().flatMap(blankedIn);
  if (fields.length > 0) return differs(name, cannotRead([{ fields }]));
  const absent = absentFields(data, parsed).join(', ');
  return absent ? differs(name, t(`缺少字段：${absent}`, `fields are missing: ${absent}`)) : holds(name);
}

/** No screen needs these, so one that fails is no difference. */
export async function readServerFacts(client: Client, entry: KnownCall, given: SampleValues): Promise<Diagnosis> {
  const result = await orFailure(read(client, entry, given));
  if (result instanceof ExpectedError) return unchecked(entry.name, result.text);
  const data = withSecretsMasked(result.data ?? null);
  return { ...holds(entry.name, stringifyJson(data).slice(0, 400)), data };
}
