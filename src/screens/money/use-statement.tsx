import { useCallback, useEffect, useMemo, useSyncExternalStore } from 'react';
import { describeColumns } from '../../engine/write/wording.ts';
import type { Order } from '../../operations/money/orders/queue.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { isPending } from '../../operations/money/queue.ts';
import {
  fileStampOf,
  type LoadedStatement,
  loadedStatement,
  loadStatement,
  matchOn,
  planPicked,
  rematch,
  statementForm,
} from '../../operations/money/statements/loaded.ts';
import { describeCandidate } from '../../operations/money/statements/match.ts';
import { describeReading } from '../../operations/money/statements/reading.ts';
import { describeCounts, resultCell } from '../../operations/money/statements/rows.ts';
import { coalesced } from '../../state/store.ts';
import { joined, t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { Sheet, useDialogs } from '../../ui/dialogs.tsx';
import type { Binding } from '../../ui/keys.tsx';
import { Line, Paragraph } from '../../ui/Line.tsx';
import { pick } from '../../ui/Picker.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { useWrite } from '../kit/write/use-write.tsx';

const label = t('对账单', 'Statement');
const noneLoaded = t('还没有载入对账单（L）', 'No statement is loaded (L)');

const readingLabel = t('对账单是怎么读的', 'How the statement was read');
const whole: Span = { text: t('I 全文', 'I shows all'), tone: 'muted' };
const lookEveryMs = 1000;

/** How the file was read, and what is wrong with it. */
function notesOn({ statement, reading, warnings, failure }: LoadedStatement): Span[] {
  if (failure) return [{ text: failure, tone: 'bad' }];
  return [
    ...warnings.map((text): Span => ({ text: joined(['!', text]), tone: 'warn' })),
    { text: describeReading(reading), tone: 'muted' },
    ...(statement.columns ? [{ text: describeColumns(statement.columns), tone: 'muted' } as const] : []),
  ];
}

function Summary({ loaded, notes }: { loaded: LoadedStatement; notes: readonly Span[] }) {
  const { statement, matches, failure } = loaded;
  const state: Span = failure
    ? { text: t('未能比对', 'could not be matched'), tone: 'bad' }
    : { text: describeCounts([...matches.values()]) };
  const source = joined([statement.account, statement.file]);
  return (
    <>
      <Line
        pieces={[' ', { text: label, tone: 'strong' }, ' ', state, '  ', { text: source, tone: 'muted' }]}
        right={[' ', { text: t('m 选择对上的', 'm marks the matched'), tone: 'muted' }, ' ']}
      />
      {notes.map((note, at) => (
        <Line key={at} pieces={[' ', note]} right={at === notes.length - 1 ? [' ', whole, ' '] : undefined} />
      ))}
    </>
  );
}

function cellOf(loaded: LoadedStatement, order: Order): Span {
  const match = matchOn(loaded, order);
  if (match) return resultCell(match);
  return isPending(order) ? { text: loaded.failure ? '?' : '…', tone: 'muted' } : { text: '' };
}

/** While the console is open, the match is made again whenever the queue or the file changes. */
export function useRematching(): void {
  const session = useSession();
  const store = loadedStatement(session);
  const source = useSyncExternalStore(store.subscribe, () => store.get()?.source);
  useEffect(() => {
    if (!source) return;
    const again = coalesced(() => rematch(session));
    const stops = [session.changed, pendingWatch(session).queues].map((cue) => cue.subscribe(again));
    let stamp = fileStampOf(source);
    // Looked at, since a watch does not outlast a file that is replaced, nor work on a network drive.
    const timer = setInterval(() => {
      const before = stamp;
      stamp = fileStampOf(source);
      if (stamp !== before) again();
    }, lookEveryMs);
    again();
    return () => {
      clearInterval(timer);
      for (const stop of stops) stop();
    };
  }, [session, source]);
}

export const useLoadedStatement = () => useStore(loadedStatement(useSession()));

/** What a table of top-ups gains from a statement. */
export function useStatement(applies: boolean) {
  const session = useSession();
  const dialogs = useDialogs();
  const openForm = useFormDialog();
  const toasts = useToasts();
  const write = useWrite();
  const stored = useLoadedStatement();
  const loaded = applies ? stored : undefined;

  const choose = async (order: Order) => {
    const candidate = await pick(dialogs, {
      title: t(
        `哪一笔是订单 ${order.id}（${order.payName}）的款？`,
        `Which line pays for order ${order.id} (${order.payName})?`,
      ),
      choices: pickable(order).map((value) => ({ value, label: describeCandidate(value) })),
    });
    if (candidate && loaded) await write.perform(() => planPicked(session, loaded, order, candidate));
  };
  const pickable = (order: Order | undefined) =>
    (loaded && order && matchOn(loaded, order)?.candidates.filter(({ mayPick }) => mayPick)) || [];

  const isMatched = useCallback(
    (order: Order) => Boolean(loaded && matchOn(loaded, order)?.result === 'matched'),
    [loaded],
  );
  const markMatched = (markWhere: (test: (order: Order) => boolean) => number) => {
    const all = [...(loaded?.matches.values() ?? [])].filter(({ result }) => result === 'matched').length;
    const marked = markWhere(isMatched);
    const others = all > marked && t(`另有 ${all - marked} 项不在本页`, `${all - marked} more are not on this page`);
    toasts.show(
      joined([t(`已选择对上的 ${marked} 项`, `Marked the ${marked} that match`), others], t('；', '; ')),
      'accent',
    );
  };

  const notes = loaded ? notesOn(loaded) : [];
  const showReading = () =>
    dialogs.open((close) => (
      <Sheet title={readingLabel} onClose={close}>
        {notes.map(({ text, tone }, at) => (
          <Paragraph key={at} text={text} tone={tone === 'muted' ? undefined : tone} maxLines={6} />
        ))}
      </Sheet>
    ));

  const keys = (order: Order | undefined, markWhere?: Parameters<typeof markMatched>[0]): (Binding | false)[] => [
    {
      keys: ['L'],
      label: statementForm.title,
      hint: 'last',
      onPress: () =>
        openForm({
          form: statementForm,
          initial: loaded?.draft,
          submitLabel: t('比对', 'Match'),
          onSubmit: (source, draft) => loadStatement(session, source, draft),
        }),
    },
    markWhere !== undefined && {
      keys: ['m'],
      label: t('选择对上的', 'Mark the matched'),
      disabled: loaded ? undefined : noneLoaded,
      onPress: () => markMatched(markWhere),
    },
    {
      keys: ['A'],
      label: t('指定收款并通过', 'Pick its line and approve'),
      disabled: loaded
        ? (write.disabled ??
          (pickable(order).length > 0 ? undefined : t('没有可选的收款', 'There is no line to choose')))
        : noneLoaded,
      onPress: () => order && choose(order),
    },
    { keys: ['I'], label: readingLabel, disabled: loaded ? undefined : noneLoaded, onPress: showReading },
    {
      keys: ['Q'],
      label: t('收起对账单', 'Put the statement away'),
      disabled: loaded ? undefined : noneLoaded,
      onPress: () => loadedStatement(session).set(undefined),
    },
  ];

  return {
    keys: applies ? keys : () => [],
    column: useMemo(() => loaded && { title: label, cell: (order: Order) => cellOf(loaded, order) }, [loaded]),
    above: loaded && { height: 1 + notes.length, render: () => <Summary loaded={loaded} notes={notes} /> },
    isMatched,
    reload: () => loaded && rematch(session),
  };
}
