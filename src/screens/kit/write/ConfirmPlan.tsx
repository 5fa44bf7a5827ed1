import { useEffect, useState } from 'react';
import { type Money, parseAmount } from '../../../domain/money.ts';
import type { Review } from '../../../engine/write/front.ts';
import { describeChange, describeEdit, describeTotal, outcomeLabels, totalOf } from '../../../engine/write/plan.ts';
import { coalesced } from '../../../state/coalesce.ts';
import { joined, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { wrapped } from '../../../ui/Line.tsx';
import { useSession } from '../session.ts';
import { TypedAnswer } from './TypedAnswer.tsx';

function isAmount(text: string, amount: Money): boolean {
  try {
    return parseAmount(text).equals(amount);
  } catch {
    return false;
  }
}

function linesOf({ toSend, left, breaches, secondLook }: Review): Span[] {
  const reason = toSend[0]?.reason;
  const lines: (Span | false | undefined | '')[] = [
    ...breaches.map(({ text }): Span => ({ text: joined(['!', text]), tone: 'bad' })),
    ...toSend.flatMap((change): Span[] => [
      { text: describeChange(change) },
      ...(change.edits ?? []).map((edit): Span => ({ text: joined([' ', describeEdit(edit)]), tone: 'accent' })),
      ...secondLook.flagsOf(change).map((flag): Span => ({ text: joined(['  !', flag]), tone: 'warn' })),
    ]),
    ...left.map(
      ({ change, outcome, message }): Span => ({
        text: joined([outcomeLabels[outcome], describeChange(change), message], '  '),
        tone: 'muted',
      }),
    ),
    reason && { text: joined([t('备注：', 'Note: '), reason], ''), tone: 'muted' },
  ];
  return lines.filter((line): line is Span => Boolean(line));
}

/** It opens at once; the second look's findings join it as they come. */
export function ConfirmPlan({ review, onAnswer }: { review: Review; onAnswer(yes: boolean): void }) {
  const { plan, toSend, breaches, repeats, secondLook } = review;
  const { name } = useSession();
  const say = useSay();
  const width = useRoom().width - 4;
  const [, setRevision] = useState(0);
  useEffect(() => {
    void secondLook.run();
    return secondLook.progress.subscribe(coalesced(async () => setRevision(secondLook.progress.get())));
  }, [secondLook]);

  const running = [...new Set(toSend.flatMap((change) => secondLook.stillRunning(change).map(say)))].join(', ');
  const flagged = toSend.filter((change) => secondLook.flagsOf(change).length > 0).length;
  const checked = flagged
    ? t(`! ${flagged} 项有疑点`, `! ${flagged} flagged`)
    : t('核对完毕，未见疑点', 'Checked; nothing flagged');
  const status: Span | undefined =
    flagged > 0 || toSend.some(({ lookUps }) => lookUps)
      ? { text: running ? t(`核对中：${running}`, `Checking: ${running}`) : checked, tone: flagged ? 'warn' : 'muted' }
      : undefined;
  const amount = totalOf(toSend).abs();
  const aim = repeats.length > 0 ? t('确实要再付一次', 'To pay a second time') : t('要越过限额', 'To pass the limit');
  const typed =
    breaches.length > 0
      ? {
          prompt: t(`${aim.zh}，请输入金额 ${amount.plain()}`, `${aim.en}, type the amount, ${amount.plain()}`),
          accepts: (text: string) => isAmount(text, amount),
        }
      : plan.needsProfileName && {
          prompt: t(`输入配置名 ${name} 以确认`, `Type the profile's name, ${name}, to confirm`),
          accepts: (text: string) => text.trim() === name,
        };
  return (
    <Confirm
      title={plan.title}
      corner={status}
      lines={linesOf(review).flatMap((line) => wrapped(line, say, width))}
      summary={describeTotal(toSend)}
      onAnswer={onAnswer}
    >
      {typed && <TypedAnswer {...typed} onYes={() => onAnswer(true)} />}
    </Confirm>
  );
}
