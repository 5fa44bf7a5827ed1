import { catalogue } from '../../../api/diagnostics/catalogue/index.ts';
import type { Client } from '../../../api/http/client.ts';
import { type ExpectedError, GuardError, SignedOutError, TransportError } from '../../../domain/errors.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { storedDialect } from '../../../state/record/tables.ts';
import { dialectOf, readSettings } from '../../../state/settings.ts';
import { t } from '../../../text/phrase.ts';
import { compareCalls } from '../recording/calls.ts';
import { settingsIn } from '../recording/dialect.ts';
import type { Recording } from '../recording/har.ts';
import { compareHubs } from '../recording/hubs.ts';
import { withBodies } from './bodies.ts';
import { compareCall } from './compare.ts';
import { checkConnection, rateLimit } from './connection.ts';
import { allStates, beyondReads, dateForm, legacyPrefix, stateFilters, topUpValue, userSearches } from './dialect.ts';
import { ApiDocument } from './document.ts';
import { type Diagnosis, orNothing, type sections, unchecked } from './finding.ts';
import { checkHubs } from './hubs.ts';
import { checkKinds } from './kinds.ts';
import { legacyFilters, requestsApart } from './legacy.ts';
import { storeDialect } from './mend.ts';
import { checkRead, knownIds, readServerFacts } from './reads.ts';

type SectionName = keyof typeof sections;

const documentPath = '/swagger/Default/swagger.json';

/** Unsigned: a 401 from a guarded document says nothing about our sign-in, and must not end it. */
const publishedDocument = async (client: Client) =>
  ApiDocument.from((await orNothing(client.unsigned('GET', documentPath)))?.body);

interface Sources {
  document: ApiDocument | undefined;
  recording: Recording | undefined;
}

/** What one check proves, the later ones build on. */
class Learning {
  client: Client;
  private readonly settings: Record<string, string>;

  constructor(private readonly session: Session) {
    this.client = session.api;
    this.settings = { ...session.profile.settings };
  }

  take(finding: Diagnosis): Diagnosis {
    if (finding.proved) this.settings[finding.proved.key] = finding.proved.value;
    const team = readSettings(storedDialect(recordOf(this.session)));
    this.client = this.client.withDialect(dialectOf(team, readSettings(this.settings)));
    return finding;
  }
}

async function* examineRecording(session: Session, recording: Recording): AsyncGenerator<[SectionName, Diagnosis]> {
  const learning = new Learning(session);
  const { exchanges } = recording;
  for (const finding of settingsIn(session.api, await catalogue(session.api), exchanges))
    yield ['dialect', learning.take(finding)];
  // How the web client writes a date does not say how the server reads it.
  yield ['dialect', learning.take(await dateForm(learning.client))];
  const { client } = learning;
  const entries = await withBodies(session, client, await catalogue(client));
  for (const finding of [...compareCalls(client, entries, exchanges), ...compareHubs(client, recording)])
    yield ['recording', finding];
}

/** Checks our assumptions against the server, by reads alone. */
async function* examine(
  session: Session,
  { document: given, recording }: Sources,
): AsyncGenerator<[SectionName, Diagnosis]> {
  for await (const finding of checkConnection(session)) yield ['connection', finding];
  if (recording) return yield* examineRecording(session, recording);

  const learning = new Learning(session);
  const document = given ?? (await publishedDocument(session.api));
  const documentedPrefix = document?.operations
    .map(({ path }) => /^(\/(?:[\w-]+\/)*)Lottery\/GetLotterys$/i.exec(path)?.[1])
    .find(Boolean);
  const prefix = (through: Client) => legacyPrefix(through, documentedPrefix);
  for (const check of [prefix, topUpValue, dateForm, allStates, stateFilters, userSearches])
    yield ['dialect', learning.take(await check(learning.client))];
  for (const finding of beyondReads) yield ['dialect', finding];

  const { client } = learning;
  const ids = await knownIds(client, session.operator.get()?.userID ?? '0');
  for await (const finding of checkHubs(client, session.timing, ids.user)) yield ['hubs', finding];

  const entries = await catalogue(client);
  for (const entry of entries.filter(({ group }) => group === 'read' || group === 'readWithTrace')) {
    yield ['reads', await checkRead(client, entry, ids)];
  }
  yield ['reads', await legacyFilters(client)];
  yield ['reads', await requestsApart(session, client, ids.operator)];
  if (document)
    for (const entry of await withBodies(session, client, entries))
      yield ['openapi', compareCall(client, document, entry)];
  else {
    const why = t(
      '服务器没有公开；写入调用未核对。可用 --openapi 提供',
      'not published, so no write was compared; give one with --openapi',
    );
    yield ['openapi', unchecked(documentPath, why)];
  }
  for (const entry of entries.filter(({ group }) => group === 'serverFact')) {
    yield ['server', await readServerFacts(client, entry, ids)];
  }
  yield ['connection', rateLimit(session)];
}

export interface Examination {
  findings: (Diagnosis & { section: SectionName })[];
  /** Why it ended early: the server is out of reach, or the sign-in is gone. */
  stoppedBy?: ExpectedError;
}

export interface DoctorOptions extends Sources {
  /** Store the settings that were proved. */
  fix: boolean;
  onProgress(checked: number): void;
}

export async function examineServer(
  session: Session,
  { fix, onProgress, ...sources }: DoctorOptions,
): Promise<Examination> {
  const examination: Examination = { findings: [] };
  const { findings } = examination;
  const orStopped = (work: Promise<unknown>) =>
    work.catch((error) => {
      if (!(error instanceof SignedOutError || error instanceof TransportError || error instanceof GuardError))
        throw error;
      examination.stoppedBy ??= error;
    });
  async function gather() {
    for await (const [section, finding] of examine(session, sources))
      onProgress(findings.push({ section, ...finding }));
  }
  async function store() {
    await storeDialect(session, findings);
    for (const finding of findings) if (finding.proved) finding.status = 'fixed';
  }
  await orStopped(gather());
  if (findings.every(({ section }) => section === 'connection')) return examination;
  if (fix) await orStopped(store());
  const onPaper = findings.filter(({ section }) => section === 'openapi' || section === 'recording');
  for (const finding of await checkKinds(session, onPaper)) findings.push({ section: 'writes', ...finding });
  return examination;
}
