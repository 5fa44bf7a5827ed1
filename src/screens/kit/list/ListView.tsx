import { Box } from 'ink';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { warningsOn } from '../../../domain/paging.ts';
import type { CellContext } from '../../../engine/declare/columns.ts';
import type { Draft } from '../../../engine/declare/fields.ts';
import type { List } from '../../../engine/declare/list.ts';
import { fixedOptionsOnly } from '../../../engine/declare/options.ts';
import { joined, t } from '../../../text/phrase.ts';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { useDialogs } from '../../../ui/dialogs.tsx';
import { Grid } from '../../../ui/grid/Grid.tsx';
import { useCursor, useMarks } from '../../../ui/grid/selection.ts';
import { type Binding, useHasFocus, useKeys } from '../../../ui/keys.tsx';
import { Line, wrapped } from '../../../ui/Line.tsx';
import { indexOrFirst, movementKeys, useWindow } from '../../../ui/movement.ts';
import { Area } from '../../../ui/Panel.tsx';
import { useEditorKeys } from '../edit/use-editor.tsx';
import { LoadNotice } from '../LoadNotice.tsx';
import { useNow, useSession, useStore } from '../session.ts';
import { reloadKey } from '../use-load.ts';
import { useExportKey } from './Export.tsx';
import { RowDetail } from './RowDetail.tsx';
import { TitleLine } from './TitleLine.tsx';
import { NarrowLine } from './use-arrangement.tsx';
import { type LateColumn, useGrid } from './use-grid.ts';
import { useQuery } from './use-query.ts';
import { noRow, useRowKeys } from './use-row-keys.ts';
import { useRows } from './use-rows.ts';

interface ListViewProps<Row, Filter> {
  list: List<Row, Filter>;
  initialFilter?: Draft;
  /**
   * More keys, given the cursor's row. They are asked before the list's own, so one may take over Enter. `markWhere`
   * replaces the marks, and says how many there are.
   */
  keys?(
    row: Row | undefined,
    markWhere: (test: (row: Row) => boolean) => number,
  ): readonly (Binding | false | undefined)[];
  /** The keys of the cursor's row, where rows differ. They lead the footer. */
  firstKeys?(row: Row | undefined): readonly (Binding | false)[];
  /** Each new one sends the cursor to the row with this id, or else to the top. */
  goTo?: { id: string | undefined } | undefined;
  /** What an expanded row shows below its fields. */
  detail?(row: Row): ReactNode;
  /** Stands between the title and the table, once there are rows to go with it. */
  above?: { height: number; render(shown: { filter: Filter; rows: readonly Row[]; reload(): void }): ReactNode };
  lateColumns?: readonly LateColumn<Row>[] | undefined;
  /** Follows the cursor. With a width it stands beside the table, and with a height under it. */
  pane?: { width?: number; height?: number; render(row: Row | undefined): ReactNode } | undefined;
  /** Hears of the page's rows, and of those in sight, the nearest to the cursor first. */
  onSight?(sight: { rows: readonly Row[]; nearest: readonly Row[] }): void;
  onReload?(): void;
}

/** The one browser for every declared list. */
export function ListView<Row, Filter>(props: ListViewProps<Row, Filter>) {
  const {
    list,
    initialFilter = {},
    keys,
    firstKeys,
    goTo,
    detail,
    above,
    lateColumns,
    pane,
    onSight,
    onReload,
  } = props;
  const session = useSession();
  const dialogs = useDialogs();
  const room = useRoom();
  const [width, height] = [room.width - (pane?.width ?? 0), room.height - (pane?.height ?? 0)];
  const say = useSay();
  const shortfall = useStore(session.shortQueues).get(list.queue ?? '');
  const query = useQuery(list, initialFilter);
  const { loaded, arrangement } = query;
  const { data } = loaded;
  const isNarrowed = arrangement.isTyping || arrangement.text !== '';
  const warnings = [...(shortfall ? [shortfall] : []), ...warningsOn(data ?? {})];
  const note = [
    ...(list.note ? wrapped({ text: list.note, tone: 'muted' }, say, width - 2) : []),
    ...warnings.flatMap((text) => wrapped({ text: joined(['!', text]), tone: 'warn' }, say, width - 2).slice(0, 3)),
  ];
  const gridHeight = height - 1 - note.length - Number(isNarrowed) - (above?.height ?? 0);
  const rows = useRows(list, data?.rows);
  const { entries } = rows;
  const [cursor, moveTo] = useCursor(useMemo(() => entries.map(({ id }) => id), [entries]));
  const marking = useMarks(
    useMemo(() => entries.filter(({ row }) => !list.unmarkable?.(row)).map(({ id }) => id), [entries, list]),
  );

  const view = [data?.page, arrangement.sorting, arrangement.text, goTo];
  const [shownView, setShownView] = useState(view);
  if (view.some((part, at) => part !== shownView[at])) {
    const isSent = goTo !== shownView.at(-1) || !shownView[0];
    setShownView(view);
    moveTo(isSent ? indexOrFirst(entries, ({ id }) => id === goTo?.id) : 0);
  }

  const minute = Math.floor(useNow(60_000).getTime() / 60_000);
  // biome-ignore lint/correctness/useExhaustiveDependencies: waiting times move on each minute
  const cellContext = useMemo(
    (): CellContext => ({ now: session.now(), optionsOf: data?.optionsOf ?? fixedOptionsOnly, compact: true }),
    [session, data, minute],
  );
  const grid = useGrid(list, rows, data ?? {}, cellContext, lateColumns);
  const length = gridHeight - (grid.totals ? 2 : 1);
  const first = useWindow(cursor, entries.length, length);
  useEffect(() => {
    if (!onSight) return;
    const distance = (at: number) => Math.abs(first + at - cursor - 0.1);
    const inSight = entries.slice(first, first + length).map(({ row }, at) => ({ row, distance: distance(at) }));
    const nearest = inSight.sort((a, b) => a.distance - b.distance).map(({ row }) => row);
    onSight({ rows: entries.map(({ row }) => row), nearest });
  }, [onSight, entries, cursor, first, length]);

  const row = entries[cursor]?.row;
  const expand = () =>
    row &&
    dialogs.open((close) => (
      <RowDetail list={list} row={row} cellContext={cellContext} more={detail?.(row)} onClose={close} />
    ));
  const markWhere = (test: (row: Row) => boolean) =>
    marking.only(entries.filter((each) => test(each.row)).map(({ id }) => id));
  const extra = [...useEditorKeys(list, row), ...(keys?.(row, markWhere) ?? [])];
  const takesEnter = (binding: Binding | false | undefined) => binding !== false && binding?.keys.includes('enter');
  const rowKeys = useRowKeys(list, { rows, marking, cursor, cellContext, filter: query.draft });
  const exportKey = useExportKey(list, query);
  const reload = () => {
    loaded.reload();
    onReload?.();
  };
  const movement = movementKeys(cursor, entries.length, gridHeight - 1, moveTo);
  useKeys(
    arrangement.isTyping
      ? [...arrangement.bindings, ...movement]
      : [
          ...(firstKeys?.(row) ?? []),
          ...extra.filter(takesEnter),
          ...rowKeys,
          ...query.bindings,
          ...arrangement.bindings,
          reloadKey(reload),
          ...extra.filter((binding) => !takesEnter(binding)),
          {
            keys: ['enter'],
            label: t('展开', 'Expand'),
            hint: 'last',
            disabled: row ? undefined : noRow,
            onPress: expand,
          },
          exportKey,
          ...movement,
        ],
  );

  const empty = arrangement.text ? t('没有哪一行含有这些字', 'No row holds this text') : undefined;
  return (
    <Box flexDirection={pane?.width ? 'row' : 'column'} flexShrink={0}>
      <Area width={width} height={height}>
        <TitleLine list={list} query={query} marked={marking.marks.size} />
        {note.map((pieces, index) => (
          <Line key={index} pieces={[' ', ...pieces]} />
        ))}
        {isNarrowed && <NarrowLine {...arrangement} />}
        {above && <Area height={above.height}>{data && above.render({ ...data, reload: loaded.reload })}</Area>}
        <Grid {...grid} first={first} length={length} cursor={cursor} marks={marking.marks} focused={useHasFocus()} />
        {entries.length === 0 && !data?.unreadable && <LoadNotice loaded={loaded} empty={empty} />}
      </Area>
      {pane && (
        <Area width={pane.width} height={pane.height}>
          {pane.render(row)}
        </Area>
      )}
    </Box>
  );
}
