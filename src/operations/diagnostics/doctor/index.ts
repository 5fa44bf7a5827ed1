import { catalogue } from '../../../api/diagnostics/catalogue/index.ts';
import type { Client } from '../../../api/http/client.ts';
import { type ExpectedError, GuardError, SignedOutError, TransportError } from '../../../domain/errors.ts';
import type { Session } from '../../../engine/session.ts';
import { dialectOf, readSettings } from '../../../state/settings.ts';
import { t } from '../../../text/phrase.ts';
import { compareCall } from './compare.ts';
import { checkConnection, rateLimit } from './connection.ts';
import { allStates, beyondReads, dateForm, legacyPrefix, topUpValue, userSearches } from './dialect.ts';
import { ApiDocument } from './document.ts';
import { type Finding, orNothing, type sections, unchecked } from './finding.ts';
import { checkHubs } from './hubs.ts';
import { legacyFilters, requestsApart } from './legacy.ts';
import { checkRead, knownIds, readServerFacts } from './reads.ts';

type Section = keyof typeof sections;

const documentPath = '/swagger/Default/swagger.json';

/** Unsigned: a 401 from a guarded document says nothing about our sign-in, and must not end it. */
const publishedDocument = async (client: Client) =>
  ApiDocument.from((await orNothing(client.unsigned('GET', documentPath)))?.body);

/** Checks our assumptions against the server, by reads alone. What one check proves, the later ones build on. */
async function* examine(session: Session, given: ApiDocument | undefined): AsyncGenerator<[Section, Finding]> {
  for await (const finding of checkConnection(session)) yield ['connection', finding];

  let client = session.api;
  const settings = { ...session.profile.settings };
  const document = given ?? (await publishedDocument(client));
  const documentedPrefix = document?.operations
    .map(({ path }) => /^(\/(?:[\w-]+\/)*)Lottery\/GetLotterys$/i.exec(path)?.[1])
    .find(Boolean);
  const prefix = (through: Client) => legacyPrefix(through, documentedPrefix);
  for (const check of [prefix, topUpValue, dateForm, allStates, userSearches]) {
    const finding = await check(client);
    if (finding.proved) settings[finding.proved.key] = finding.proved.value;
    client = client.withDialect(dialectOf(readSettings(settings)));
    yield ['dialect', finding];
  }
  for (const finding of beyondReads) yield ['dialect', finding];

  const ids = await knownIds(client, session.operator.get()?.userID ?? '0');
  for await (const finding of checkHubs(client, session.timing, ids.user)) yield ['hubs', finding];

  const entries = await catalogue(client);
  for (const entry of entries.filter(({ group }) => group === 'read' || group === 'readWithTrace')) {
    yield ['reads', await checkRead(client, entry, ids)];
  }
  yield ['reads', await legacyFilters(client)];
  yield ['reads', await requestsApart(session, client, ids.operator)];
  if (document) for (const entry of entries) yield ['openapi', compareCall(client, document, entry)];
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
  findings: (Finding & { section: Section })[];
  /** Why it ended early: the server is out of reach, or the sign-in is gone. */
  stoppedBy?: ExpectedError;
}

export interface DoctorOptions {
  document: ApiDocument | undefined;
  /** Store the settings that were proved. */
  fix: boolean;
  onProgress(checked: number): void;
}

export async function runDoctor(session: Session, { document, fix, onProgress }: DoctorOptions): Promise<Examination> {
  const examination: Examination = { findings: [] };
  try {
    for await (const [section, finding] of examine(session, document)) {
      const { proved } = finding;
      if (fix && proved) {
        session.options.profiles.updateProfile(session.name, ({ settings }) => {
          settings[proved.key] = proved.value;
        });
      }
      onProgress(examination.findings.push({ section, ...finding, status: fix && proved ? 'fixed' : finding.status }));
    }
  } catch (error) {
    if (!(error instanceof SignedOutError || error instanceof TransportError || error instanceof GuardError))
      throw error;
    examination.stoppedBy = error;
  }
  return examination;
}
