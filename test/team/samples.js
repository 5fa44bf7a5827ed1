// In samples/, `first` and `second` are what builds of 6fef9d7 and dea637e wrote on 28 and 29 December 2026, each with
// its sandbox as it was afterwards. `torn` and `edits.ndjson` are 6fef9d7's too.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { recordFolder } from '../money/support.js';
import { openDesk, temporaryFolder } from '../support/desk.js';

export const sample = (name) => new URL(`samples/${name}`, import.meta.url);

/** A desk whose folder has the sample's files, not yet imported. `putBack` copies them there again. */
export async function openSample(name, open = openDesk) {
  const file = join(temporaryFolder(), 'sandbox.db');
  writeFileSync(file, gunzipSync(readFileSync(sample(`${name}/sandbox.db.gz`))));
  const desk = await open({ file });
  const record = recordFolder(desk);
  const putBack = () => cpSync(sample(`${name}/record`), record.path, { recursive: true });
  putBack();
  return { ...desk, record, putBack };
}
