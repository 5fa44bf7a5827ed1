import { useEffect, useState } from 'react';
import { parseDecimal } from '../../../domain/numbers.ts';
import { inPool } from '../../../domain/pool.ts';
import { normalizeTyped } from '../../../domain/typed.ts';
import { type Change, type Result, totalOf } from '../../../engine/write/plan.ts';
import type { Review } from '../../../engine/write/review.ts';
import {
  describeChange,
  describeEdit,
  describePaidBy,
  describeResult,
  describeTotal,
  inReadingOrder,
} from '../../../engine/write/wording.ts';
import { pendingWatch } from '../../../operations/money/pending.ts';
import { coalesced } from '../../../state/store.ts';
import { en, joined, type Phrase, type Say, type Text, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { Confirm, useYes } from '../../../ui/Confirm.tsx';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { TextField } from '../../../ui/editor/TextField.tsx';
import { useKeys } from '../../../ui/keys.tsx';
import { Line, wrapped } from '../../../ui/Line.tsx';
import { useSession } from '../session.ts';

/** The targets of an open confirmation that have been settled or changed since it opened. */
function useOvertaken({ plan, toSend }: Review): readonly Result[] {
  const session = useSession();
  const [overtaken, setOvertaken] = useState<readonly Result[]>([]);
  useEffect(() => {
    const { leftQueue } = plan;
    if (!leftQueue) return;
    const found: Result[] = [];
    const recheck = async () => {
      const standing = toSend.filter((change) => !found.some((result) => result.change === change));
      await inPool(await leftQueue(standing), 4, async (change) => {
        const verdict = await change.recheck?.();
        if (!verdict) return;
        found.push({ change, ...verdict });
        setOvertaken([...found]);
      });
    };
    // This only informs: each target is read again before it is sent, whatever happens here.
    return pendingWatch(session).queues.subscribe(coalesced(() => recheck().catch(() => {})));
  }, [session, plan, toSend]);
  return overtaken;
}

/** A yes that has to be typed out. */
function TypedAnswer({ prompt, accepts, onYes }: { prompt: Phrase; accepts(text: string): boolean; onYes(): void }) {
  const [text, setText] = useState('');
  const yes = useYes(onYes, { endsTyping: true });
  const disabled = accepts(text) ? undefined : t('输入的内容不符', 'That does not match');
  useKeys([
    {
      keys: ['enter'],
      label: t('确定', 'Yes'),
      hint: true,
      disabled,
      onPress: yes.onPress,
    },
  ]);
  return (
    <>
      <Line
        pieces={[{ text: prompt, tone: 'warn' }]}
        right={[yes.wasPassedOver && t('请单独按 Enter', 'press Enter alone')]}
      />
      <TextField value={text} onChange={setText} />
    </>
  );
}

/** `1,500` is `1500.00`. */
function isAnswer(typed: string, answer: string): boolean {
  try {
    return parseDecimal(typed, { places: 6 }).equals(parseDecimal(answer, { places: 6 }));
  } catch {
    return normalizeTyped(typed) === answer;
  }
}

function aimOf({ toPass }: Review): Text {
  if (toPass.some(({ guard }) => guard.code === 'repeat')) return t('确实要再付一次', 'To pay a second time');
  return toPass.every(({ guard }) => guard.passedBy === 'console')
    ? t('要越过限额', 'To pass the limit')
    : t('已核实、仍要发送', 'If you have checked it and it is to go');
}

/** What must be typed in place of `y`, if anything. */
function typedAnswerFor(review: Review, profile: string): { prompt: Phrase; answer: string } | undefined {
  const { plan, toSend, toPass } = review;
  if (toPass.some(({ figure }) => figure === undefined)) {
    const [answer, aim] = [totalOf(toSend).abs().plain(), aimOf(review)];
    return { answer, prompt: t(`${aim.zh}，请输入金额 ${answer}`, `${aim.en}, type the amount, ${answer}`) };
  }
  if (plan.needsProfileName)
    return {
      answer: profile,
      prompt: t(`输入配置名 ${profile} 以确认`, `Type the profile's name, ${profile}, to confirm`),
    };
  const answer = toPass.length > 1 ? 'yes' : toPass[0]?.figure;
  return answer === undefined
    ? undefined
    : { answer, prompt: t(`确实如此，请输入 ${answer}`, `If that is meant, type ${answer}`) };
}

const leftLine = (result: Result, tone: Span['tone']): Span => ({ text: describeResult(result), tone });

const leftOutLines = ({ change, message }: Result): Span[] => [
  { text: joined([t('✗ 不发送', '✗ left out'), describeChange(change)], '  '), tone: 'bad' },
  { text: joined(['   ', message]), tone: 'warn' },
];

function changeLines(change: Change, flags: readonly Phrase[]): Span[] {
  return [
    { text: describeChange(change) },
    ...(change.receipt ? [{ text: joined([' ', describePaidBy(change.receipt)]), tone: 'accent' } as const] : []),
    ...(change.edits ?? []).map((edit): Span => ({ text: joined([' ', describeEdit(edit)]), tone: 'accent' })),
    ...flags.map((flag): Span => ({ text: joined(['  !', flag]), tone: 'warn' })),
  ];
}

/** What the checks have come to, and for an all-clear what it covers. */
function checkStatus(review: Review, say: Say): { corner?: Span; covered?: Span } {
  const going = review.toSend;
  const names = (labels: readonly Phrase[]) => [...new Set(labels.map(say))].join(say(t('、', ', ')));
  const running = names(going.flatMap((change) => review.of(change).unchecked));
  const flagged = going.filter((change) => review.of(change).flags.length > 0).length;
  const checked = names(going.flatMap((change) => review.of(change).checked));
  if (running)
    return { corner: { text: t(`核对中：${running}`, `Checking: ${running}`), tone: flagged ? 'warn' : 'muted' } };
  if (flagged) return { corner: { text: t(`! ${flagged} 项有疑点`, `! ${flagged} flagged`), tone: 'warn' } };
  if (!checked) return {};
  // An all-clear must not seem to cover the rows that are left out.
  if (review.left.some(({ outcome }) => outcome === 'held')) return {};
  const covered = t(`已核对：${checked}`, `Checked: ${checked}`);
  return {
    corner: { text: t('所查各项未见疑点', 'Nothing flagged'), tone: 'muted' },
    covered: review.plan.unchecked ? { text: covered, tone: 'muted' } : { text: joined(['✓', covered]), tone: 'good' },
  };
}

/** It opens at once. What the checks find, and what a colleague settles meanwhile, joins it as it comes. */
export function ConfirmPlan({ review: first, onAnswer }: { review: Review; onAnswer(shown: Review | false): void }) {
  const [latest, setLatest] = useState(first);
  useEffect(() => first.follow(setLatest), [first]);
  const overtaken = useOvertaken(first);
  const review = latest.without(overtaken);
  const { plan, toSend: going, toPass } = review;
  const { name } = useSession();
  const say = useSay();
  const width = useRoom().width - 4;

  const left = review.left.filter(({ change }) => !overtaken.some((result) => result.change === change));
  const leftOut = left.filter(({ outcome }) => outcome === 'held');
  const told = new Set(toPass.map(({ text }) => en(text)));
  const flagsOf = (change: Change) => review.flagsOf(change).filter((flag) => !told.has(en(flag)));
  const asking = going.filter((change) => review.of(change).request).length;
  const { corner, covered } = checkStatus(review, say);
  const reason = going[0]?.reason;
  const lines: (Span | undefined | '')[] = [
    ...toPass.map(({ text }): Span => ({ text: joined(['!', text]), tone: 'bad' })),
    ...overtaken.map((result) => leftLine(result, 'bad')),
    ...leftOut.flatMap(leftOutLines),
    plan.unchecked && { text: joined(['?', plan.unchecked]), tone: 'warn' },
    ...inReadingOrder(going, flagsOf).flatMap((change) => changeLines(change, flagsOf(change))),
    ...left.filter(({ outcome }) => outcome !== 'held').map((result) => leftLine(result, 'muted')),
    ...(plan.notes ?? []).map((text): Span => ({ text, tone: 'warn' })),
    covered,
    reason && { text: joined([t('备注：', 'Note: '), reason], ''), tone: 'muted' },
  ];
  const noYes = going.length === 0 ? t('没有可发送的', 'Nothing can go') : undefined;
  const typed = !noYes && typedAnswerFor(review, name);
  return (
    <Confirm
      title={plan.title}
      corner={corner}
      lines={lines.flatMap((line) => (line ? wrapped(line, say, width) : []))}
      summary={joined(
        [
          noYes ?? describeTotal(going),
          asking > 0 && t(`其中 ${asking} 项只是申请`, `${asking} of them only requested`),
          leftOut.length > 0 && t(`另有 ${leftOut.length} 项不发送`, `${leftOut.length} left out`),
        ],
        t('，', ', '),
      )}
      noYes={noYes}
      onAnswer={(yes) => onAnswer(yes && review)}
    >
      {typed && (
        <TypedAnswer
          // What was typed before another objection came up is no answer to it.
          key={toPass.map(({ guard }) => guard.code).join()}
          prompt={typed.prompt}
          accepts={(text) => isAnswer(text, typed.answer)}
          onYes={() => onAnswer(review)}
        />
      )}
    </Confirm>
  );
}
