// The console's front of the write path.

import { ExpectedError, explain, readOnlyNotice } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import type { Action } from '../../../engine/declare/action.ts';
import type { Draft } from '../../../engine/declare/fields.ts';
import type { Plan, Report } from '../../../engine/write/plan.ts';
import type { Review } from '../../../engine/write/review.ts';
import { Declined, runWrite } from '../../../engine/write/run.ts';
import { describeChange, describeFailure, describeReport } from '../../../engine/write/wording.ts';
import { offerDrafts } from '../../../operations/chat/replies.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { useRoom, useSay, useTerminal } from '../../../ui/context.tsx';
import { Sheet, useDialogs } from '../../../ui/dialogs.tsx';
import type { Binding } from '../../../ui/keys.tsx';
import { wrapped } from '../../../ui/Line.tsx';
import { Scroller } from '../../../ui/Scroller.tsx';
import { useToasts } from '../../../ui/toast.tsx';
import { useFormDialog } from '../forms.tsx';
import { useSession } from '../session.ts';
import { ConfirmPlan } from './ConfirmPlan.tsx';

/** Every item of a batch that did not go through, and why. */
function ReportSheet({ report, onClose }: { report: Report; onClose(): void }) {
  const say = useSay();
  const { width, height } = useRoom();
  const lines = report.results
    .filter(({ outcome }) => outcome !== 'done')
    .flatMap((result) =>
      wrapped(
        {
          text: describeFailure(result),
          tone: result.outcome === 'skipped' || result.isNewRequest ? undefined : 'bad',
        },
        say,
        width - 4,
      ),
    );
  return (
    <Sheet title={describeReport(report)} onClose={onClose}>
      <Scroller lines={lines} height={height - 2} />
    </Sheet>
  );
}

type Planner = () => Plan | Promise<Plan>;

interface ActOptions {
  initial?: Draft;
  /** The player in sight. Typing another's id replaces it. */
  player?: Id | undefined;
  onSent?(): void;
}

export interface Writer {
  /** Why nothing can be written, for a binding's `disabled`. */
  disabled: Phrase | undefined;
  /**
   * Plans, confirms, sends and shows the result. It throws when nothing took effect, so that a form can stay open
   * with its text. `unasked` is for a write whose own key is its confirmation, and never for money.
   */
  attempt(planner: Planner, options?: { unasked?: boolean }): Promise<Report>;
  /** The same, with failures shown as a toast. */
  perform(planner: Planner, options?: { unasked?: boolean }): Promise<Report | undefined>;
  /** Runs a declared action, asking its form first. `onSent` is called once anything has been sent. */
  act<Row>(action: Action<Row>, rows: readonly Row[], options?: ActOptions): void;
  /** The key that runs an action on these rows. */
  key<Row>(action: Action<Row>, rows?: readonly Row[]): Binding;
}

export function useWrite(): Writer {
  const session = useSession();
  const dialogs = useDialogs();
  const toasts = useToasts();
  const { keyboard } = useTerminal();
  const openForm = useFormDialog();

  function announce(plan: Plan, report: Report): void {
    const offer = offerDrafts(session, plan, report) && t('Ctrl-P 告知玩家', 'Ctrl-P tells the player');
    const { results } = report;
    const [first] = results;
    if (
      first &&
      results.every(({ outcome, isNewRequest }) => ['refused', 'notSent', 'held'].includes(outcome) && !isNewRequest)
    ) {
      toasts.dismiss();
      throw new ExpectedError(
        joined(
          [results.length > 1 && describeReport(report), first.change.probe ? describeFailure(first) : first.message],
          ': ',
        ),
      );
    }
    if (first?.isNewRequest && results.length === 1) toasts.show(first.message, 'accent');
    else if (results.every(({ outcome }) => outcome === 'done' || outcome === 'skipped')) {
      const detail = first && results.length === 1 ? describeChange(first.change) : describeReport(report);
      toasts.show(joined([(results.find(({ outcome }) => outcome === 'done') ?? first)?.message, detail, offer], '  '));
    } else {
      toasts.dismiss();
      void dialogs.open((close) => <ReportSheet report={report} onClose={close} />);
    }
  }

  const attempt: Writer['attempt'] = async (planner, { unasked = false } = {}) => {
    let release = keyboard.hold();
    try {
      const plan = await planner();
      const report = await runWrite(session, plan, {
        name: 'console',
        asks: true,
        onProgress: (finished, total) =>
          total > 1 && toasts.show(t(`发送中 ${finished}/${total}`, `Sending ${finished}/${total}`), 'accent'),
        async confirm(review) {
          const answer =
            (unasked && review.toPass.length === 0) ||
            dialogs.open<Review | false>((close) => <ConfirmPlan review={review} onAnswer={close} />);
          release();
          const agreed = await answer;
          if (!agreed) return false;
          release = keyboard.hold();
          toasts.show(t('发送中…', 'Sending…'), 'accent');
          return agreed;
        },
      });
      announce(plan, report);
      return report;
    } finally {
      release();
    }
  };

  const perform: Writer['perform'] = (planner, options) =>
    attempt(planner, options).catch((error) => {
      if (!(error instanceof Declined)) toasts.show(explain(error), 'bad');
      return undefined;
    });

  const act: Writer['act'] = (action, rows, { initial, player, onSent } = {}) => {
    const { form } = action;
    if (!form)
      return void perform(() => action.plan(session, rows, undefined), action).then((report) => report && onSent?.());
    void openForm({
      form: { ...form, title: joined([form.title, rows[0] && action.about?.(rows[0])], ' · ') },
      initial: { ...(rows[0] && action.draft?.(rows[0])), ...initial },
      suggested: player && action.playerField ? { [action.playerField]: player } : undefined,
      onSubmit: (values) => attempt(() => action.plan(session, rows, values), action).then(onSent),
    });
  };

  const disabled = session.readOnly ? readOnlyNotice : undefined;
  const key: Writer['key'] = (action, rows = []) => ({
    keys: [action.key],
    label: action.label,
    hint: true,
    disabled: disabled ?? rows.map((row) => action.unavailable?.(row)).find(Boolean),
    onPress: () => act(action, rows),
  });

  return { disabled, attempt, perform, act, key };
}
