import { useCallback, useState } from 'react';
import { briefTime } from '../../domain/time.ts';
import { noNames, tableColumns } from '../../engine/declare/columns.ts';
import type { Part } from '../../engine/declare/document.ts';
import { chatKey } from '../../hub/chat.ts';
import { inboxKey } from '../../operations/home/inbox.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { type Handover, loadShift, shiftStart } from '../../operations/reports/shift.ts';
import { addShiftNote } from '../../operations/reports/shift-notes.ts';
import { shiftParts, shiftScope, shiftTitle } from '../../operations/reports/shift-sections.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line, wrapped } from '../../ui/Line.tsx';
import { pick } from '../../ui/Picker.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { openInbox } from '../home/go-to-inbox.ts';
import { useFormDialog } from '../kit/forms.tsx';
import { LoadNotice, staleMark } from '../kit/LoadNotice.tsx';
import { useNavigation } from '../kit/navigation.ts';
import { useSession } from '../kit/session.ts';
import { reloadKey, useLoad } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { partLines } from './part-lines.ts';

/** These go last, so that what is left to do is on the first screenful. */
const isFigures = ({ name }: Part) => name === 'operators' || name === 'totals';

const queueRoutes: Record<string, string> = { up: 'UpDownScore/1', down: 'UpDownScore/2', rebates: 'BackWater' };

/** Each row that is still open, and where it is dealt with: an item of the inbox, or a screen. */
function openRows({ holds, runs, unknowns, unanswered, pending }: Handover) {
  const places = new Map<object, { item?: string; route?: string | undefined }>();
  for (const row of pending) if (row.count > 0) places.set(row, { route: queueRoutes[row.kind] });
  for (const row of holds) places.set(row, { item: inboxKey(row) });
  for (const row of runs)
    places.set(row, row.state === 'listed' ? { route: 'Transfers' } : { item: inboxKey({ ...row, kind: 'transfer' }) });
  for (const row of unknowns) places.set(row, { item: inboxKey({ ...row, kind: 'unknown' }) });
  for (const row of unanswered ?? []) places.set(row, { item: inboxKey({ kind: 'chat', id: chatKey(row) }) });
  return places;
}

export function Shift() {
  const session = useSession();
  const say = useSay();
  const write = useWrite();
  const openForm = useFormDialog();
  const { width, height } = useRoom();
  const [typed, setTyped] = useState(shiftStart.initial ?? '');
  const loaded = useLoad(
    useCallback(async () => loadShift(session, shiftStart.parse(typed, session.now())), [session, typed]),
    pendingWatch(session).record,
  );
  const dialogs = useDialogs();
  const navigation = useNavigation();
  const shift = loaded.data;
  const targets = shift && openRows(shift);
  const openLabel = t('去处理', 'Deal with a row');
  const chooseRow = async () => {
    const context = { ...noNames(session.now()), compact: true };
    const choices = (shift ? shiftParts(shift) : []).flatMap(({ title, columns, rows }) =>
      (rows ?? []).flatMap((row) => {
        const value = targets?.get(row);
        const cells = tableColumns(columns).map((column) => column.cell(row, context).text);
        return value ? [{ value, label: joined([title, ...cells.filter((text) => text !== '—')]) }] : [];
      }),
    );
    const target = await pick(dialogs, { title: openLabel, choices });
    if (target?.route) navigation.open(target.route);
    else if (target) openInbox(session, navigation, target.item);
  };
  const askStart = () =>
    openForm({
      form: { title: shiftTitle, fields: { since: shiftStart } },
      initial: { since: typed },
      submitLabel: t('查询', 'Search'),
      onSubmit: (_values, { since = '' }) => setTyped(since),
    });
  useKeys([
    {
      keys: ['enter'],
      label: openLabel,
      hint: true,
      disabled: targets?.size ? undefined : t('没有未了结的事', 'Nothing is open'),
      onPress: chooseRow,
    },
    write.key(addShiftNote),
    { keys: ['/'], label: t('开始时间', 'Start'), hint: true, onPress: askStart },
    { ...reloadKey(loaded.reload), hint: true },
  ]);

  if (!shift) return <LoadNotice loaded={loaded} />;
  const context = { ...noNames(shift.until), compact: true };
  const lines = [
    ...shift.warnings.flatMap((text) => wrapped({ text: joined(['!', text]), tone: 'warn' }, say, width - 2)),
    ...shiftParts(shift)
      .sort((a, b) => Number(isFigures(a)) - Number(isFigures(b)))
      .flatMap((part) => partLines(part, context, say, width - 2)),
    ...wrapped({ text: shiftScope(shift), tone: 'muted' }, say, width - 2),
  ];
  const span = `  ${briefTime(shift.since, shift.until)} ~ ${briefTime(shift.until, shift.until)}`;
  return (
    <>
      <Line pieces={[' ', { text: shiftTitle, tone: 'strong' }, span, staleMark(loaded)]} />
      <Scroller lines={lines.map((line) => [' ', ...line])} height={height - 1} />
    </>
  );
}
