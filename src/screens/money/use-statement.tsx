import { useContext, useEffect, useMemo } from 'react';
import { explain } from '../../domain/errors.ts';
import { briefTime } from '../../domain/time.ts';
import { choiceCell } from '../../engine/declare/columns.ts';
import { fixedOptionsOnly } from '../../engine/declare/options.ts';
import type { Order } from '../../operations/money/orders/queue.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { isPending } from '../../operations/money/queue.ts';
import {
  type Loaded,
  loadedStatement,
  loadStatement,
  matchOn,
  planPicked,
  rematch,
  statementForm,
} from '../../operations/money/statements/loaded.ts';
import { describeCandidate } from '../../operations/money/statements/match.ts';
import { describeCounts, matchResults } from '../../operations/money/statements/rows.ts';
import { coalesced } from '../../state/coalesce.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { useDialogs } from '../../ui/dialogs.tsx';
import type { Binding } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { pick } from '../../ui/Picker.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { VisibleContext } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';

const label = t('对账单', 'Statement');
const noneLoaded = t('还没有载入对账单（L）', 'No statement is loaded (L)');

function Summary({ loaded: { statement, matches, failure }, now }: { loaded: Loaded; now: Date }) {
  const last = statement.span && briefTime(statement.span.to, now);
  const state: Span = failure
    ? { text: labelled(t('未能比对', 'could not be matched'), failure), tone: 'bad' }
    : { text: describeCounts([...matches.values()]) };
  const source = joined([last && t(`到 ${last}`, `until ${last}`), statement.account, statement.file]);
  return (
    <Line
      pieces={[' ', { text: label, tone: 'strong' }, ' ', state, '  ', { text: source, tone: 'muted' }]}
      right={[' ', { text: t('m 选择对上的', 'm marks the matched'), tone: 'muted' }, ' ']}
    />
  );
}

function resultCell(loaded: Loaded, order: Order): Span {
  const match = matchOn(loaded, order);
  if (match) return choiceCell(match.result, matchResults, fixedOptionsOnly);
  return isPending(order) ? { text: loaded.failure ? '?' : '…', tone: 'muted' } : { text: '' };
}

/** What the table of top-ups gains from a statement. The match is made again whenever the queue changes. */
export function useStatement(applies: boolean) {
  const session = useSession();
  const dialogs = useDialogs();
  const openForm = useFormDialog();
  const toasts = useToasts();
  const write = useWrite();
  const stored = useStore(loadedStatement(session));
  const loaded = applies ? stored : undefined;
  const isWatching = useContext(VisibleContext) && loaded !== undefined;
  useEffect(() => {
    if (!isWatching) return;
    const again = coalesced(() => rematch(session));
    const stops = [session.changed, pendingWatch(session).queues].map((cue) => cue.subscribe(again));
    again();
    return () => {
      for (const stop of stops) stop();
    };
  }, [session, isWatching]);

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

  const markMatched = (markWhere: (test: (order: Order) => boolean) => number) => {
    const all = [...(loaded?.matches.values() ?? [])].filter(({ result }) => result === 'matched').length;
    const marked = markWhere((order) => Boolean(loaded && matchOn(loaded, order)?.result === 'matched'));
    const others = all > marked && t(`另有 ${all - marked} 项不在本页`, `${all - marked} more are not on this page`);
    toasts.show(
      joined([t(`已选择对上的 ${marked} 项`, `Marked the ${marked} that match`), others], t('；', '; ')),
      'accent',
    );
  };

  const keys = (order: Order | undefined, markWhere: Parameters<typeof markMatched>[0]): Binding[] => [
    {
      keys: ['L'],
      label: statementForm.title,
      hint: 'last',
      run: () =>
        openForm({
          form: statementForm,
          initial: loaded?.draft,
          submitLabel: t('比对', 'Match'),
          onSubmit: (source, draft) => loadStatement(session, source, draft),
        }),
    },
    {
      keys: ['m'],
      label: t('选择对上的', 'Mark the matched'),
      disabled: loaded ? undefined : noneLoaded,
      run: () => markMatched(markWhere),
    },
    {
      keys: ['A'],
      label: t('指定收款并通过', 'Pick its line and approve'),
      disabled: loaded
        ? (write.disabled ??
          (pickable(order).length > 0 ? undefined : t('没有可选的收款', 'There is no line to choose')))
        : noneLoaded,
      run: () => order && choose(order),
    },
    {
      keys: ['X'],
      label: t('收起对账单', 'Put the statement away'),
      disabled: loaded ? undefined : noneLoaded,
      run: () => loadedStatement(session).set(undefined),
    },
  ];

  return {
    keys: applies ? keys : () => [],
    column: useMemo(() => loaded && { title: label, cell: (order: Order) => resultCell(loaded, order) }, [loaded]),
    above: loaded && { height: 1, render: () => <Summary loaded={loaded} now={session.now()} /> },
    /** Reads the file again, as a newer export may have taken its place. */
    reload: () =>
      loaded &&
      loadStatement(session, loaded.source, loaded.draft).catch((error) =>
        toasts.show(labelled(label, explain(error)), 'bad'),
      ),
  };
}
