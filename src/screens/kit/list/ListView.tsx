import { type ReactNode, useMemo, useState } from 'react';
import { warningsOn } from '../../../domain/paging.ts';
import { type CellContext, shapeOf, tableColumns, totalsCells } from '../../../engine/declare/columns.ts';
import type { Draft } from '../../../engine/declare/fields.ts';
import type { List } from '../../../engine/declare/list.ts';
import { fixedOptionsOnly } from '../../../engine/declare/options.ts';
import { joined, t } from '../../../text/phrase.ts';
import { useRoom, useSay, WithRoom } from '../../../ui/context.tsx';
import { useDialogs } from '../../../ui/dialogs.tsx';
import { Grid, type GridColumn } from '../../../ui/grid/Grid.tsx';
import { useCursor, useMarks } from '../../../ui/grid/selection.ts';
import { type Binding, useHasFocus, useKeys } from '../../../ui/keys.tsx';
import { Line, wrapped } from '../../../ui/Line.tsx';
import { movementKeys } from '../../../ui/movement.ts';
import { Area } from '../../../ui/Panel.tsx';
import { useEditorKeys } from '../edit/use-editor.tsx';
import { LoadNotice } from '../LoadNotice.tsx';
import { useNow, useSession, useStore } from '../session.ts';
import { useExportKey } from './Export.tsx';
import { RowDetail } from './RowDetail.tsx';
import { TitleLine } from './TitleLine.tsx';
import { useQuery } from './use-query.ts';
import { noRow, useRowKeys } from './use-row-keys.ts';
import { useRows } from './use-rows.ts';

interface ListViewProps<Row, Filter> {
  list: List<Row, Filter>;
  initialFilter?: Draft;
  /** More keys, given the cursor's row. They are asked before the list's own, so one may take over Enter. */
  keys?(row: Row | undefined): readonly (Binding | false | undefined)[];
  /** What an expanded row shows below its fields. */
  detail?(row: Row): ReactNode;
  /** Stands between the title and the table, once there are rows to go with it. */
  above?: { height: number; render(shown: { filter: Filter; rows: readonly Row[]; reload(): void }): ReactNode };
}

const positionColumn: GridColumn = { title: t('序', '#'), align: 'right', rank: 9, cuttable: false };

/** The one browser for every declared list. */
export function ListView<Row, Filter>({ list, initialFilter = {}, keys, detail, above }: ListViewProps<Row, Filter>) {
  const session = useSession();
  const dialogs = useDialogs();
  const { width, height } = useRoom();
  const say = useSay();
  const shortfall = useStore(session.shortQueues).get(list.queue ?? '');
  const query = useQuery(list, initialFilter);
  const { data } = query.loaded;
  const warnings = [...(shortfall ? [shortfall] : []), ...warningsOn(data ?? {})];
  const note = [
    ...(list.note ? wrapped({ text: list.note, tone: 'muted' }, say, width - 2) : []),
    ...warnings.flatMap((text) => wrapped({ text: joined(['!', text]), tone: 'warn' }, say, width - 2).slice(0, 3)),
  ];
  const gridHeight = height - 1 - note.length - (above?.height ?? 0);
  const rows = useRows(list, data?.rows);
  const { entries, reordered } = rows;
  const [cursor, moveTo] = useCursor(useMemo(() => entries.map(({ id }) => id), [entries]));
  const marking = useMarks(
    useMemo(() => entries.filter(({ row }) => !list.unmarkable?.(row)).map(({ id }) => id), [entries, list]),
  );

  const [shownPage, setShownPage] = useState(data?.page);
  if (data?.page !== shownPage) {
    setShownPage(data?.page);
    moveTo(0);
  }

  const minute = Math.floor(useNow(60_000).getTime() / 60_000);
  // biome-ignore lint/correctness/useExhaustiveDependencies: waiting times move on each minute
  const cellContext = useMemo(
    (): CellContext => ({ now: session.now(), optionsOf: data?.optionsOf ?? fixedOptionsOnly, compact: true }),
    [session, data, minute],
  );
  const totals = data?.totals;
  const grid = useMemo(() => {
    const shown = tableColumns(list.columns);
    return {
      columns: [
        ...(reordered ? [positionColumn] : []),
        ...shown.map((column) => ({ title: column.label, ...shapeOf(column) })),
      ],
      totals: totals && [...(reordered ? [{ text: '' }] : []), ...totalsCells(shown, totals, cellContext)],
      rows: entries.map(({ id, row }, index) => ({
        id,
        cells: [
          ...(reordered ? [{ text: String(index + 1) }] : []),
          ...shown.map((column) => column.cell(row, cellContext)),
        ],
      })),
    };
  }, [list, entries, totals, reordered, cellContext]);

  const row = entries[cursor]?.row;
  const expand = () =>
    row &&
    dialogs.open((close) => (
      <RowDetail list={list} row={row} cellContext={cellContext} more={detail?.(row)} onClose={close} />
    ));
  const extra = [...useEditorKeys(list, row), ...(keys?.(row) ?? [])];
  const takesEnter = (binding: Binding | false | undefined) => binding !== false && binding?.keys.includes('enter');
  useKeys([
    ...extra.filter(takesEnter),
    ...useRowKeys(list, { rows, marking, cursor, cellContext, filter: query.draft }),
    ...query.bindings,
    ...extra.filter((binding) => !takesEnter(binding)),
    { keys: ['enter'], label: t('展开', 'Expand'), hint: true, disabled: row ? undefined : noRow, run: expand },
    useExportKey(list, query),
    ...movementKeys(cursor, entries.length, gridHeight - 1, moveTo),
  ]);

  return (
    <Area>
      <TitleLine list={list} query={query} marked={marking.marks.size} />
      {note.map((pieces, index) => (
        <Line key={index} pieces={[' ', ...pieces]} />
      ))}
      {above && <Area height={above.height}>{data && above.render({ ...data, reload: query.loaded.reload })}</Area>}
      <WithRoom height={gridHeight}>
        <Grid {...grid} cursor={cursor} marks={marking.marks} focused={useHasFocus()} />
      </WithRoom>
      {entries.length === 0 && !data?.unreadable && <LoadNotice loaded={query.loaded} />}
    </Area>
  );
}
