// Why a record cannot be trusted, and what to do about it.
import { displayTime } from '../../domain/time.ts';
import type { Seen } from '../../state/profiles.ts';
import { type RecordFolder, recordName } from '../../state/record/folder.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';

export type Trouble =
  | { kind: 'noFolder' | 'notImported' | 'restoring' }
  | { kind: 'missing' | 'replaced' | 'older'; seen: Seen }
  | { kind: 'damaged' | 'unusable'; cause: Phrase }
  | { kind: 'moved'; from: string }
  | { kind: 'gaps'; gaps: Phrase[] };

function lastSeen({ id, time, folder }: Seen, now: RecordFolder): Phrase {
  const when = displayTime(new Date(time));
  const where = folder !== now.path && t(`，在 ${folder}`, `, in ${folder}`);
  return joined([t(`最后见到的一条是 ${id}（${when}）`, `the last entry seen was ${id} (${when})`), where], '');
}

export function whatHappened(trouble: Trouble, folder: RecordFolder): Phrase {
  const path = folder.at(recordName);
  switch (trouble.kind) {
    case 'noFolder':
      return t(`记录所在的目录 ${folder.root} 不存在`, `The record's folder ${folder.root} does not exist`);
    case 'notImported':
      return t(`${folder.path} 里旧版本的记录还没有导入`, `The older record in ${folder.path} has not been imported`);
    case 'restoring':
      return t(`${path} 正在从备份恢复，还没有完成`, `${path} is being restored from a backup, and that has not ended`);
    case 'missing':
      return labelled(t(`记录 ${path} 不见了`, `The record ${path} is missing`), lastSeen(trouble.seen, folder));
    case 'replaced':
      return labelled(
        t(`记录 ${path} 被换成了另一份`, `The record ${path} has been replaced by another`),
        lastSeen(trouble.seen, folder),
      );
    case 'older':
      return labelled(
        t(`记录 ${path} 比上次见到的旧`, `The record ${path} is older than it was`),
        lastSeen(trouble.seen, folder),
      );
    case 'damaged':
      return labelled(t(`记录 ${path} 已损坏`, `The record ${path} is damaged`), trouble.cause);
    case 'unusable':
      return trouble.cause;
    case 'moved':
      return t(
        `记录的目录变了：记录还在 ${trouble.from}，现在却要用 ${folder.path}`,
        `The record's folder has changed: the record is still in ${trouble.from}, and ${folder.path} is now to be used`,
      );
    case 'gaps':
      return joined(
        [t('旧记录有损坏，以下内容未能读入：', 'An old record was damaged, and these were not read:'), ...trouble.gaps],
        '\n  ',
      );
  }
}

function whatToDo({ kind }: Trouble, profile: string): Phrase | undefined {
  const repair = `lotdesk audit repair --confirm ${profile}`;
  if (kind === 'unusable' || kind === 'notImported') return undefined;
  if (kind === 'moved')
    return t(
      '如果不是有意改的，请把 state-dir 或 server 改回去；否则执行 lotdesk policy migrate',
      'If that was not meant, put state-dir or server back. Otherwise run lotdesk policy migrate',
    );
  if (kind === 'noFolder')
    return t(
      `请挂载磁盘、建好目录或改正 state-dir。如果记录确实丢了，执行 ${repair}`,
      `Mount the disk, make the folder or correct state-dir. If the record is really lost, run ${repair}`,
    );
  if (kind === 'gaps' || kind === 'restoring') return t(`请执行 ${repair}`, `Run ${repair}`);
  return t(
    `有备份请执行 lotdesk audit restore 备份文件 --confirm ${profile}；没有则执行 ${repair}`,
    `With a backup, run lotdesk audit restore FILE --confirm ${profile}. Without one, run ${repair}`,
  );
}

const meanwhile = t(
  '在此之前不能做任何修改，看到的搁置、排除和限额也可能不全',
  'Until then nothing can be changed, and the holds, exclusions and limits on show may be incomplete',
);

export const describeTrouble = (trouble: Trouble, folder: RecordFolder, profile: string): Phrase =>
  joined([whatHappened(trouble, folder), whatToDo(trouble, profile), meanwhile], '\n');
