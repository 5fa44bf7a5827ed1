// A receiving account that is swapped in the web client sends every top-up to a thief. The close keeps watch on those.
import { listAdmins } from '../../../api/team/admins.ts';
import { clockSlackMs } from '../../../domain/clock.ts';
import { GuardError } from '../../../domain/errors.ts';
import { addDays, dayOf, displayTime, isoTime, type Range } from '../../../domain/time.ts';
import { fullLabel } from '../../../engine/declare/form.ts';
import { editOf, usualText } from '../../../engine/edit/changes.ts';
import { type AnyEditor, type Snapshot, snapshotOf } from '../../../engine/edit/editor.ts';
import { type Entry, recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { describeEdit } from '../../../engine/write/wording.ts';
import { mayCount } from '../../../state/record/entry.ts';
import { type PicturedItem, pictures, type SettingsPicture, storedFindings } from '../../../state/record/tables.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { fieldsInFile, readContents } from '../../settings/file/entries.ts';
import { adminEditor } from '../../team/admins.ts';
import { type BookFinding, discrepancy, notChecked, unlessRefused } from '../findings.ts';

interface Item {
  editor: AnyEditor;
  snapshot: Snapshot;
}

interface Area {
  label: Phrase;
  read(session: Session): Promise<Item[]>;
  keeps?(field: string): boolean;
}

const inFile = (name: string) => async (session: Session) => (await readContents(session, [name])).entries;

const areas: Record<string, Area> = {
  payAccounts: { label: t('收款账号', 'receiving accounts'), read: inFile('payment') },
  odds: { label: t('群赔率', "the groups' odds"), read: inFile('odds') },
  plays: {
    label: t('玩法赔率', "the plays' odds"),
    read: inFile('plays'),
    keeps: (field) => field.startsWith('odds/'),
  },
  admins: {
    label: t('管理员', 'admins'),
    read: async ({ api }) =>
      (await listAdmins(api)).map((admin) => ({
        editor: adminEditor(admin.id),
        snapshot: snapshotOf(adminEditor(admin.id), admin),
      })),
  },
};

/** Our own edits that ended at about this time or later, or have not ended. */
function editsSince(session: Session, time: Date): Entry[] {
  const since = +time - clockSlackMs;
  return recordOf(session)
    .journal.where(
      "day >= ? AND (body ->> 'undo' IS NOT NULL OR body ->> 'action' LIKE '%.delete')",
      addDays(dayOf(time), -1),
    )
    .filter((entry) => mayCount(entry) && (!entry.result || Date.parse(entry.result.time) >= since));
}

/** One area's reading, held against its last picture through the journal's entries since. */
class Comparison {
  readonly picture: SettingsPicture;
  private readonly snapshots = new Map<string, Snapshot>();

  constructor(
    private readonly session: Session,
    area: string,
    items: readonly Item[],
    private readonly readAt: Date,
    known: string[],
  ) {
    const pictured = items.map(({ editor: { action, id, title }, snapshot }) => {
      const key = `${action} ${id}`;
      this.snapshots.set(key, snapshot);
      const kept = fieldsInFile(snapshot).filter(([name]) => areas[area]?.keeps?.(name) ?? true);
      const texts = Object.fromEntries(kept.map(([name]) => [name, this.usual(key, name, snapshot.texts[name] ?? '')]));
      return [key, { editor: action, id, title, texts }];
    });
    this.picture = {
      area,
      time: isoTime(readAt),
      known,
      perhaps: editsSince(session, readAt).map(({ id }) => id),
      items: Object.fromEntries(pictured),
    };
  }

  unexplainedSince(last: SettingsPicture): Phrase[] {
    const entries = editsSince(this.session, new Date(last.time)).filter(({ id }) => !last.known.includes(id));
    const additions = new Set(entries.filter(({ undo }) => undo?.editor.endsWith('.add')));
    const changed = Object.entries(this.picture.items).flatMap(([key, item]) => {
      const own = entries.filter(({ undo, target }) => undo?.editor === item.editor && target === item.id);
      const before = last.items[key];
      if (before) return this.stepsOutside(key, before.texts, own, last).map((step) => labelled(item.title, step));
      const isIts = ({ undo }: Entry) => {
        const given = Object.fromEntries(undo?.fields.map(({ name, to }) => [name, to]) ?? []);
        const start = { ...Object.fromEntries(Object.keys(item.texts).map((name) => [name, ''])), ...given };
        return (
          undo?.editor === item.editor.replace(/\.set$/, '.add') &&
          this.stepsOutside(key, start, own, last).length === 0
        );
      };
      const added = [...additions].find(isIts);
      const shown = Object.values(item.texts).filter(Boolean).slice(0, 3).join(' ');
      return added && additions.delete(added) ? [] : [labelled(item.title, joined([t('新增', 'was added'), shown]))];
    });
    const isDeletion =
      ({ editor, id }: PicturedItem) =>
      (entry: Entry) =>
        entry.action === editor.replace(/\.set$/, '.delete') && entry.target === id;
    const gone = Object.entries(last.items).filter(
      ([key, item]) => !this.picture.items[key] && !entries.some(isDeletion(item)),
    );
    return [...changed, ...gone.map(([, { title }]) => labelled(title, t('被删除', 'was deleted')))];
  }

  /** Follows each field through our own edits, so that a swap which we then edited over still shows. */
  private stepsOutside(
    key: string,
    start: Record<string, string | undefined>,
    entries: readonly Entry[],
    last: SettingsPicture,
  ): Phrase[] {
    return Object.entries(this.picture.items[key]?.texts ?? {}).flatMap(([name, now]) => {
      const input = this.snapshots.get(key)?.fields[name];
      const jumps: [string, string][] = [];
      // What it may be by now. Undefined is a value that only the server knew: an image that we uploaded.
      let possible = [name in start ? start[name] && this.usual(key, name, start[name]) : ''];
      const arriveAt = (text: string) =>
        possible.includes(undefined) || possible.includes(text) || jumps.push([possible[0] ?? '', text]);
      for (const { id, undo, result } of entries) {
        const edit = undo?.fields.find((each) => each.name === name);
        if (!edit) continue;
        const [from, to] = [edit.from, edit.to].map((text) => text && this.usual(key, name, text));
        if (from !== undefined && !(last.perhaps.includes(id) && possible.includes(to))) arriveAt(from);
        // One that ended after our reading began may or may not be in it.
        const hadEnded =
          Date.parse(result?.time ?? '') < +this.readAt - clockSlackMs || this.picture.known.includes(id);
        const isSure = hadEnded && result?.outcome === 'done';
        possible = isSure ? [to] : [to, from, ...possible];
      }
      arriveAt(now);
      return input
        ? jumps.map(([from, to]) => describeEdit({ ...editOf(input, from, to), label: fullLabel(input) }))
        : [];
    });
  }

  private usual(key: string, name: string, text: string): string {
    const input = this.snapshots.get(key)?.fields[name];
    return input ? usualText(input, text, this.readAt) : text;
  }
}

/** Takes a new picture. What it notices is stored first, so that running a close erases nothing. */
export async function checkSettings(
  session: Session,
  range: Range,
): Promise<{ findings: BookFinding[]; first: BookFinding[] }> {
  const [record, readAt, findings] = [recordOf(session), session.now(), [] as BookFinding[]];
  const known = editsSince(session, readAt).flatMap(({ id, result }) => (result?.outcome === 'done' ? id : []));
  const readings = await Promise.all(
    Object.entries(areas).map(async ([area, { label, read }]) => {
      const items = await unlessRefused(findings, area, label, read(session));
      return items ? [new Comparison(session, area, items, readAt, known)] : [];
    }),
  );
  const [noticed, unseen] = [new Set<string>(), [] as Phrase[]];
  const store = () => {
    for (const comparison of readings.flat()) {
      const { area, time } = comparison.picture;
      const last = pictures.find(record, area);
      // Another close has read it later than we did.
      if (last && Date.parse(last.time) > Date.parse(time) && Date.parse(last.time) <= +session.now()) continue;
      if (!last) unseen.push(areas[area]?.label ?? area);
      for (const about of last ? comparison.unexplainedSince(last) : []) {
        const finding = { day: dayOf(readAt), time, area, about };
        storedFindings.add(record, finding);
        noticed.add(JSON.stringify(finding));
      }
      pictures.put(record, comparison.picture);
    }
  };
  // The close names a record that is in trouble by itself.
  if (!record.trouble())
    await record.transact(store).catch((error) => {
      if (!(error instanceof GuardError)) throw error;
      findings.push(notChecked('settings', error.text));
    });

  const [first, last] = [dayOf(range.from), dayOf(range.to)];
  const stored = storedFindings
    .where(record, 'day BETWEEN ? AND ? OR day = ?', first, last, dayOf(readAt))
    .filter((finding) => (finding.day >= first && finding.day <= last) || noticed.has(JSON.stringify(finding)))
    .map(({ time, about }): BookFinding => {
      const when = displayTime(new Date(time));
      const how = t(`（不是经 lotdesk 改的，${when} 发现）`, `(not through lotdesk; noticed ${when})`);
      return discrepancy('changedElsewhere', joined([about, how]));
    });
  const taken = labelled(
    t('第一次结账，只记下现状，下次起核对', 'The first close only takes the picture of'),
    joined(unseen, t('、', ', ')),
  );
  return { findings: [...findings, ...stored], first: unseen.length > 0 ? [notChecked('firstPicture', taken)] : [] };
}
