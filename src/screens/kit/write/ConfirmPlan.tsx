import { useEffect, useState } from 'react';
import { parseDecimal } from '../../../domain/numbers.ts';
import { normalizeTyped } from '../../../domain/typed.ts';
import { askingLines, type Review } from '../../../engine/write/front.ts';
import { type Change, outcomeLabels, type Result, totalOf } from '../../../engine/write/plan.ts';
import { describePaidBy } from '../../../engine/write/receipt.ts';
import { describeChange, describeEdit, describeTotal, inReadingOrder } from '../../../engine/write/wording.ts';
import { coalesced } from '../../../state/coalesce.ts';
import { joined, type Phrase, type Say, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { wrapped } from '../../../ui/Line.tsx';
import { useSession } from '../session.ts';
import { TypedAnswer } from './TypedAnswer.tsx';
import { useOvertaken } from './use-overtaken.ts';

/** `1,500` is `1500.00`. */
function isAnswer(typed: string, answer: string): boolean {
  try {
    return parseDecimal(typed, { places: 6 }).equals(parseDecimal(answer, { places: 6 }));
  } catch {
    return normalizeTyped(typed) === answer;
  }
}

/** What must be typed in place of `y`, if anything. */
function typedAnswerFor(
  { plan, toSend, breaches, repeats }: Review,
  profile: string,
): { prompt: Phrase; answer: string } | undefined {
  if (breaches.length > 0) {
    const answer = totalOf(toSend).abs().plain();
    const aim = repeats.length > 0 ? t('确实要再付一次', 'To pay a second time') : t('要越过限额', 'To pass the limit');
    return { answer, prompt: t(`${aim.zh}，请输入金额 ${answer}`, `${aim.en}, type the amount, ${answer}`) };
  }
  if (plan.needsProfileName)
    return {
      answer: profile,
      prompt: t(`输入配置名 ${profile} 以确认`, `Type the profile's name, ${profile}, to confirm`),
    };
  const [first, ...others] = toSend.flatMap(({ alarms = [] }) => alarms);
  const answer = others.length > 0 ? 'yes' : first?.answer;
  return answer === undefined
    ? undefined
    : { answer, prompt: t(`确实如此，请输入 ${answer}`, `If that is meant, type ${answer}`) };
}

const leftLine = ({ change, outcome, message }: Result, tone: Span['tone']): Span => ({
  text: joined([outcomeLabels[outcome], describeChange(change), message], '  '),
  tone,
});

function changeLines(change: Change, flags: readonly Phrase[]): Span[] {
  return [
    { text: describeChange(change) },
    ...(change.receipt ? [{ text: joined([' ', describePaidBy(change.receipt)]), tone: 'accent' } as const] : []),
    ...(change.edits ?? []).map((edit): Span => ({ text: joined([' ', describeEdit(edit)]), tone: 'accent' })),
    ...flags.map((flag): Span => ({ text: joined(['  !', flag]), tone: 'warn' })),
  ];
}

/** What the checks have come to, and for an all-clear what it covers. */
function checkStatus({ checker }: Review, going: readonly Change[], say: Say): { corner?: Span; covered?: Span } {
  const names = (labels: readonly Phrase[]) => [...new Set(labels.map(say))].join(say(t('、', ', ')));
  const running = names(going.flatMap((change) => checker.stillRunning(change)));
  const flagged = going.filter((change) => checker.flagsOf(change).length > 0).length;
  const checked = names(going.flatMap(({ checks = [] }) => checks.map(({ label }) => label)));
  if (running)
    return { corner: { text: t(`核对中：${running}`, `Checking: ${running}`), tone: flagged ? 'warn' : 'muted' } };
  if (flagged) return { corner: { text: t(`! ${flagged} 项有疑点`, `! ${flagged} flagged`), tone: 'warn' } };
  if (!checked) return {};
  return {
    corner: { text: t('所查各项未见疑点', 'Nothing flagged'), tone: 'muted' },
    covered: { text: t(`✓ 已核对：${checked}`, `✓ Checked: ${checked}`), tone: 'good' },
  };
}

/** It opens at once. What the checks find, and what a colleague settles meanwhile, joins it as it comes. */
export function ConfirmPlan({ review, onAnswer }: { review: Review; onAnswer(yes: boolean): void }) {
  const { plan, toSend, toAsk, left, breaches, checker } = review;
  const { name } = useSession();
  const say = useSay();
  const width = useRoom().width - 4;
  const [, setRevision] = useState(0);
  useEffect(() => {
    void checker.run(toSend);
    return checker.progress.subscribe(coalesced(async () => setRevision(checker.progress.get())));
  }, [checker, toSend]);

  const overtaken = useOvertaken(review);
  const going = toSend.filter((change) => !overtaken.some((result) => result.change === change));
  const flagsOf = (change: Change) => [...askingLines(toAsk, change), ...checker.flagsOf(change)];
  const asking = going.filter((change) => toAsk.has(change)).length;
  const { corner, covered } = checkStatus(review, going, say);
  const reason = toSend[0]?.reason;
  const lines: (Span | undefined | '')[] = [
    ...breaches.map(({ text }): Span => ({ text: joined(['!', text]), tone: 'bad' })),
    ...overtaken.map((result) => leftLine(result, 'bad')),
    plan.unchecked && { text: joined(['?', plan.unchecked]), tone: 'warn' },
    ...inReadingOrder(going, flagsOf).flatMap((change) => changeLines(change, flagsOf(change))),
    ...left.map((result) => leftLine(result, 'muted')),
    ...(plan.notes ?? []).map((text): Span => ({ text, tone: 'warn' })),
    covered,
    reason && { text: joined([t('备注：', 'Note: '), reason], ''), tone: 'muted' },
  ];
  const typed = typedAnswerFor(review, name);
  return (
    <Confirm
      title={plan.title}
      corner={corner}
      lines={lines.flatMap((line) => (line ? wrapped(line, say, width) : []))}
      summary={joined(
        [describeTotal(going), asking > 0 && t(`其中 ${asking} 项只是申请`, `${asking} of them only requested`)],
        t('，', ', '),
      )}
      onAnswer={onAnswer}
    >
      {typed && (
        <TypedAnswer
          prompt={typed.prompt}
          accepts={(text) => isAnswer(text, typed.answer)}
          onYes={() => onAnswer(true)}
        />
      )}
    </Confirm>
  );
}
