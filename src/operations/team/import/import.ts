// Makes a record.db of the files that releases before it kept.
import { GuardError } from '../../../domain/errors.ts';
import type { RecordFolder } from '../../../state/record/folder.ts';
import { type Phrase, t } from '../../../text/phrase.ts';

export async function importEarlier(folder: RecordFolder, _onProgress: (message: Phrase) => void): Promise<void> {
  throw new GuardError(
    t(`${folder.path} 里的旧记录还不能导入`, `The older record in ${folder.path} cannot be imported yet`),
  );
}
