// What doctor changes in the record: the team's dialect, and the blocks.
import { type Pairings, pairingsText, parsePairings, withPairings } from '../../../api/http/pairings.ts';
import { GuardError, InputError } from '../../../domain/errors.ts';
import { recordOf, signedNow } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { type Plan, skipped } from '../../../engine/write/plan.ts';
import { addStanding, dialectDigest, standingOf } from '../../../engine/write/proof.ts';
import { runWrite } from '../../../engine/write/run.ts';
import { dialectRows, standings, storedDialect } from '../../../state/record/tables.ts';
import { joined, t } from '../../../text/phrase.ts';
import { actionName } from '../../team/action-names.ts';
import type { Diagnosis } from './finding.ts';
import { allKinds, kindName, kindsOfPairing } from './kinds.ts';

/** What was proved, and of the profile's own settings those that hold and the pairings that it states. */
function settingsToShare(session: Session, findings: readonly Diagnosis[]): Record<string, string> {
  const own = session.profile.settings;
  const shared = Object.fromEntries(
    findings.flatMap(({ check, status }) => (status === 'holds' && own[check] ? [[check, own[check]]] : [])),
  );
  let pairings: Pairings | undefined = session.settings.pairings && session.api.dialect.pairings;
  for (const { key, value } of findings.flatMap(({ proved }) => proved ?? [])) {
    if (key === 'pairings') pairings = withPairings(pairings ?? session.api.dialect.pairings, parsePairings(value));
    else shared[key] = value;
  }
  return { ...shared, ...(pairings && { pairings: pairingsText(pairings) }) };
}

/** A change of the dialect lifts the blocks that it may have mended. Call it inside a transaction. */
function store(session: Session, settings: Record<string, string>): void {
  const record = recordOf(session);
  const before = storedDialect(record);
  const changed = Object.keys(settings).filter((key) => settings[key] !== before[key]);
  const [old = {}, fresh = {}] = [before.pairings, settings.pairings].map((text) => parsePairings(text ?? ''));
  const paired = Object.keys(fresh).flatMap((key) => (fresh[key] === old[key] ? [] : kindsOfPairing(key)));
  const blocks = allKinds(session)
    .flatMap((kind) => standingOf(session, kind) ?? [])
    .filter(({ blocked }) => blocked);

  for (const key of changed) dialectRows.put(record, { key, value: settings[key] as string, ...signedNow(session) });
  for (const key of Object.keys(settings)) delete session.settings[key as keyof typeof session.settings];
  session.readDialect(record);
  for (const kind of allKinds(session)) {
    const block = blocks.find((each) => each.kind === kind);
    const bears = (key: string) => (block?.onPaper ? key.endsWith('-prefix') : key !== 'pairings');
    const proofs = standings.where(record, 'kind = ?', kind).filter(({ blocked }) => !blocked);
    if (paired.includes(kind) || changed.some(bears)) {
      standings.remove(record, 'kind = ?', kind);
      for (const proof of proofs) standings.add(record, proof);
    } else if (block) addStanding(session, { ...block, dialect: dialectDigest(session) });
  }
}

/** They move to the record, since a profile's own would go on overriding it. */
export async function storeDialect(session: Session, findings: readonly Diagnosis[]): Promise<void> {
  const settings = settingsToShare(session, findings);
  if (Object.keys(settings).length === 0) return;
  const record = recordOf(session);
  const before = storedDialect(record);
  const edits = Object.entries(settings).map(([label, to]) => ({ label, from: before[label] ?? '', to }));
  const send = () => record.transact(() => store(session, settings)).then(() => true);
  const title = actionName('doctor.fix');
  const plan = { action: 'doctor.fix', title, local: true, changes: [{ label: title, edits, send }] };
  const [result] = (await runWrite(session, plan, { name: 'command', confirm: async () => true })).results;
  if (result?.outcome !== 'done') throw new GuardError(result?.message ?? title);
  if (Object.keys(settings).some((key) => key in session.profile.settings))
    session.options.profiles.updateProfile(session.name, (profile) => {
      for (const key of Object.keys(settings)) delete profile.settings[key];
    });
}

/** The kind must then be proved again, under any dialect. */
export function planUnblock(session: Session, kind: string): Plan {
  const record = recordOf(session);
  const isBlocked = (each: string) => standings.where(record, 'kind = ?', each).some(({ blocked }) => blocked);
  if (!allKinds(session).includes(kind)) {
    const blocked = allKinds(session).filter(isBlocked).join(', ') || '—';
    throw new InputError(
      t(`没有 ${kind} 这类写入。已停用的：${blocked}`, `${kind} is no kind of write. Blocked: ${blocked}`),
    );
  }
  const change = {
    id: kind,
    label: joined([kind, kindName(kind)]),
    decided: isBlocked(kind) ? undefined : skipped(t('没有被停用', 'It is not blocked')),
    send: () => record.transact(() => standings.remove(record, 'kind = ?', kind)).then(() => true),
    done: t('已解除；下一笔会单独发送并读回', 'Unblocked; the next one goes alone and is read back'),
  };
  return { action: 'doctor.unblock', title: actionName('doctor.unblock'), local: true, changes: [change] };
}
