import { useCallback, useState } from 'react';
import { briefTime } from '../../domain/time.ts';
import { noNames } from '../../engine/declare/columns.ts';
import type { Part } from '../../engine/declare/document.ts';
import { loadShift, shiftStart } from '../../operations/reports/shift.ts';
import { addShiftNote } from '../../operations/reports/shift-notes.ts';
import { shiftParts, shiftScope, shiftTitle } from '../../operations/reports/shift-sections.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line, wrapped } from '../../ui/Line.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { LoadNotice, staleMark } from '../kit/LoadNotice.tsx';
import { useSession } from '../kit/session.ts';
import { reloadKey, useLoad } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { partLines } from './part-lines.ts';

/** These go last, so that what is left to do is on the first screenful. */
const isFigures = ({ name }: Part) => name === 'operators' || name === 'totals';

export function Shift() {
  const session = useSession();
  const say = useSay();
  const write = useWrite();
  const openForm = useFormDialog();
  const { width, height } = useRoom();
  const [typed, setTyped] = useState(shiftStart.initial ?? '');
  const loaded = useLoad(
    useCallback(async () => loadShift(session, shiftStart.parse(typed, session.now())), [session, typed]),
  );
  const askStart = () =>
    openForm({
      form: { title: shiftTitle, fields: { since: shiftStart } },
      initial: { since: typed },
      submitLabel: t('查询', 'Search'),
      onSubmit: (_values, { since = '' }) => setTyped(since),
    });
  useKeys([
    write.key(addShiftNote),
    { keys: ['/'], label: t('开始时间', 'Start'), hint: true, run: askStart },
    { ...reloadKey(loaded.reload), hint: true },
  ]);

  const shift = loaded.data;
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
