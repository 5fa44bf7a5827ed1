import type { Action } from '../../../engine/declare/action.ts';
import type { CellContext } from '../../../engine/declare/columns.ts';
import type { Draft } from '../../../engine/declare/fields.ts';
import type { List } from '../../../engine/declare/list.ts';
import { fixedDayOf } from '../../../operations/players/statistics.ts';
import { t } from '../../../text/phrase.ts';
import { useSay } from '../../../ui/context.tsx';
import { useDialogs } from '../../../ui/dialogs.tsx';
import type { useMarks } from '../../../ui/grid/selection.ts';
import type { Binding } from '../../../ui/keys.tsx';
import { playerPageLabel } from '../../players/jumps.tsx';
import { openPlayerPanel, statisticsLabel } from '../../players/PlayerPanel.tsx';
import { copyablesOf, useCopy } from '../copy.ts';
import { useFormDialog } from '../forms.tsx';
import { useNavigation } from '../navigation.ts';
import { useWrite } from '../write/use-write.tsx';
import type { useRows } from './use-rows.ts';

export const noRow = t('没有可操作的行', 'There is no row');
const noPlayer = t('这一行没有玩家', 'There is no player here');

interface Selection<Row> {
  rows: ReturnType<typeof useRows<Row>>;
  marking: ReturnType<typeof useMarks>;
  cursor: number;
  cellContext: CellContext;
  filter: Draft;
}

/** The keys that act on the cursor's row or the marked ones. */
export function useRowKeys<Row>(
  list: List<Row, unknown>,
  { rows, marking, cursor, cellContext, filter }: Selection<Row>,
): (Binding | false | undefined)[] {
  const write = useWrite();
  const openForm = useFormDialog();
  const navigation = useNavigation();
  const dialogs = useDialogs();
  const copyKey = useCopy();
  const say = useSay();
  const current = rows.entries[cursor];
  const marked = rows.entries.filter(({ id }) => marking.marks.has(id));
  const one = current ? [current] : [];
  const chosen = marked.length > 0 ? marked : one;
  const userId = current && list.player?.(current.row);
  const locked = current ? list.unmarkable?.(current.row) : noRow;

  const bindAction = (action: Action<Row>): Binding => {
    const targets = { marked: chosen, row: one, nothing: [] }[action.on].map(({ row }) => row);
    const unavailable = targets.map((row) => action.unavailable?.(row)).find(Boolean);
    return {
      keys: action.otherKey ? [action.key, action.otherKey] : [action.key],
      label: action.label,
      hint: !action.seldom,
      disabled: write.disabled ?? (action.on !== 'nothing' && targets.length === 0 ? noRow : unavailable),
      onPress: () =>
        write.act(action, targets, {
          initial: Object.fromEntries((action.fromFilter ?? []).map((name) => [name, filter[name] ?? ''])),
          player: userId,
          onSent: () => action.on === 'marked' && marking.clear(),
        }),
    };
  };
  const copyables = () =>
    copyablesOf(
      list,
      chosen.map(({ row }) => row),
      cellContext,
      say,
    );
  const { revision, unmarkable } = list;
  // A slip of Shift must not bury the longest wait.
  const mayMove = !list.live && !list.queue;
  const actions = list.actions ?? [];
  return [
    ...actions.filter(({ on }) => on !== 'nothing').map(bindAction),
    unmarkable && {
      keys: ['space'],
      label: t('选择', 'Mark'),
      hint: true,
      disabled: locked,
      onPress: () => current && marking.toggle(current.id),
    },
    unmarkable && { keys: ['ctrl+a'], label: t('全选', 'Mark all'), onPress: marking.toggleAll },
    marked.length > 0 && { keys: ['escape'], label: t('取消选择', 'Clear the marks'), onPress: marking.clear },
    revision && {
      keys: [revision.key],
      label: revision.label,
      hint: true,
      disabled: locked,
      onPress: () =>
        current &&
        openForm({
          form: revision.form,
          initial: revision.draft(current.row),
          onSubmit: (values) => rows.revise(current.id, values),
        }),
    },
    ...actions.filter(({ on }) => on === 'nothing').map(bindAction),
    list.player && {
      keys: ['P'],
      label: playerPageLabel,
      hint: true,
      disabled: userId ? undefined : noPlayer,
      onPress: () => userId && navigation.open('Player', userId),
    },
    list.player && {
      keys: ['i'],
      label: statisticsLabel,
      disabled: userId ? undefined : noPlayer,
      onPress: () => userId && openPlayerPanel(dialogs, { userId, day: fixedDayOf(current.row) }),
    },
    copyKey(copyables, current ? undefined : noRow),
    mayMove && { keys: ['J'], label: t('本行下移', 'Move the row down'), onPress: () => rows.move(cursor, cursor + 1) },
    mayMove && { keys: ['K'], label: t('本行上移', 'Move the row up'), onPress: () => rows.move(cursor, cursor - 1) },
  ];
}
