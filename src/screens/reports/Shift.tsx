import { useCallback, useState } from 'react';
import { briefTime } from '../../domain/time.ts';
import { type CellContext, noNames, shapeOf } from '../../engine/declare/columns.ts';
import { loadShift, shiftStart } from '../../operations/reports/shift.ts';
import { addShiftNote } from '../../operations/reports/shift-notes.ts';
import { type ShiftSection, shiftScope, shiftSections, shiftTitle } from '../../operations/reports/shift-sections.ts';
import { clean } from '../../text/clean.ts';
import { joined, type Say, t } from '../../text/phrase.ts';
import { fit, widthOf } from '../../text/width.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { flowed, Line, type Piece, wrapped } from '../../ui/Line.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { LoadNotice, staleMark } from '../kit/LoadNotice.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';

/** A table if it fits. Otherwise each row runs on over several lines: a handover drops nothing. */
function tableLines({ columns, rows }: ShiftSection, context: CellContext, say: Say, width: number): Piece[][] {
  const header = columns.map(({ label }) => ({ text: say(label), tone: 'muted' as const }));
  const body = (rows ?? []).map((row) =>
    columns.map((column) => {
      const { text, tone } = column.cell(row, context);
      return { text: clean(say(text)), tone };
    }),
  );
  const table = [header, ...body];
  const widths = columns.map((_, at) =>
    table.reduce((most, cells) => Math.max(most, widthOf(cells[at]?.text ?? '')), 0),
  );
  if (widths.reduce((sum, each) => sum + each + 2, -2) <= width) {
    const aligns = columns.map((column) => shapeOf(column).align);
    return table.map((cells) =>
      cells.flatMap(({ text, tone }, at) => [at > 0 && '  ', { text: fit(text, widths[at] ?? 0, aligns[at]), tone }]),
    );
  }
  return body.flatMap((cells) => {
    const groups = cells.flatMap((cell, at): Piece[][] => {
      const needsLabel = ['id', 'number'].includes(columns[at]?.kind ?? '');
      return ['', '—'].includes(cell.text) ? [] : [needsLabel ? [header[at], ' ', cell] : [cell]];
    });
    return flowed(groups, say, width - 2, '  ').map((line, at) => (at > 0 ? ['  ', ...line] : line));
  });
}

/** These go last, so that what is left to do is on the first screenful. */
const isFigures = ({ name }: ShiftSection) => name === 'operators' || name === 'totals';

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
    {
      keys: [addShiftNote.key],
      label: addShiftNote.label,
      hint: true,
      disabled: write.disabled,
      run: () => write.act(addShiftNote, []),
    },
    { keys: ['/'], label: t('开始时间', 'Start'), hint: true, run: askStart },
    { keys: ['r'], label: t('刷新', 'Reload'), hint: true, run: loaded.reload },
  ]);

  const shift = loaded.data;
  if (!shift) return <LoadNotice loaded={loaded} />;
  const context = { ...noNames(shift.until), compact: true };
  const lines = [
    ...shift.warnings.flatMap((text) => wrapped({ text: joined(['!', text]), tone: 'warn' }, say, width - 2)),
    ...shiftSections(shift)
      .sort((a, b) => Number(isFigures(a)) - Number(isFigures(b)))
      .flatMap((section): Piece[][] => {
        const { title, rows } = section;
        const heading: Piece = { text: title, tone: 'strong' };
        if (!rows) return [[heading, { text: ' ?', tone: 'warn' }]];
        if (rows.length === 0) return [[heading, { text: t(' 无', ' none'), tone: 'muted' }]];
        return [[heading], ...tableLines(section, context, say, width - 4).map((line) => ['  ', ...line])];
      }),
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
