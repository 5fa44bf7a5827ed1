import { setTimeout as sleep } from 'node:timers/promises';
import { stampAt } from '../../domain/clock.ts';
import { explain, RefusedError } from '../../domain/errors.ts';
import { inPool } from '../../domain/pool.ts';
import { newReference } from '../../domain/reference.ts';
import { dayOf } from '../../domain/time.ts';
import { subjectOf } from '../../state/journal/entry.ts';
import type { Intent, Line, OutcomeLine } from '../../state/journal/lines.ts';
import type { Request } from '../../state/journal/requests.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { type Entry, isInFlight, journalOf, whoIs } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import { blockedBy, Claims, heldAsRetry, subjectOfChange } from './claims.ts';
import { type Front, isSingleInConsole, type Review } from './front.ts';
import { byPolicy, dailyBreach, itemBreach, type Limits, limitsFor, movesPoints, policyLimits } from './limits.ts';
import { type Change, held, refused, type Verdict } from './plan.ts';
import { checkRecord } from './review.ts';
import { answerTo, asRequest, requestMade, SecondApproval } from './second-approval.ts';
import { describeEdit } from './wording.ts';

/** How long an item waits for another run that is sending the same thing. */
const turnWaitMs = 10_000;

export type Claimed = Map<Change, Intent>;

/** What a claimer needs of the batch that it works for. */
export interface Batch {
  readonly width: number;
  readonly isStopped: boolean;
  readonly verdicts: ReadonlyMap<Change, Verdict>;
  decide(change: Change, verdict: Verdict): void;
}

/** The last checks before a change leaves, and its intent. The intent is also the lock on it: no run sends past one. */
export class Claimer {
  private readonly limits: Limits;
  private readonly firm: Limits;
  private readonly common;

  constructor(
    private readonly session: Session,
    private readonly review: Review,
    private readonly front: Front,
    private readonly batch: Batch,
    run: string,
  ) {
    const { plan, breaches } = review;
    const passed = new Set(breaches.map(({ limit }) => limit));
    const { userName, userID } = session.operator.get() ?? {};
    this.firm = policyLimits(session, plan);
    this.limits = passed.has('max-daily-total') ? this.firm : limitsFor(session, plan, front.limits);
    if (front.repeat) passed.add('repeat');
    this.common = {
      run,
      ...whoIs(session),
      front: front.name,
      action: plan.action,
      movesPoints: movesPoints(plan) || undefined,
      overrode: [...passed].join() || undefined,
      minor: plan.minor || plan.local,
      alsoKnownAs: [userName, userID].filter((name): name is string => Boolean(name)),
      timeoutSeconds: session.options.timeoutSeconds,
    };
  }

  async claim(chunk: readonly Change[]): Promise<Claimed> {
    const deadline = performance.now() + turnWaitMs;
    for (;;) {
      const before = this.historyOf(this.claims(), chunk);
      await inPool(this.undecided(chunk), this.batch.width, (change) => this.recheck(change));
      if (this.batch.isStopped) return new Map();
      const claimed = await this.tryClaim(chunk, before, performance.now() > deadline);
      if (claimed) return claimed;
      await sleep(100);
    }
  }

  /** Closes intents whose request never left. */
  withdraw(claimed: Claimed, message: Phrase): Promise<void> {
    const intents = [...claimed.values()];
    const stamp = stampAt(this.session.now());
    const lines = intents.map(
      ({ id }): OutcomeLine => ({ type: 'outcome', id, ...stamp, outcome: 'notSent', message }),
    );
    const journal = journalOf(this.session);
    const day = dayOf(new Date(intents[0]?.time ?? stamp.time));
    return journal.transact((append) => {
      const written = lines.filter(({ id }) => journal.day(day).entries.has(id));
      if (written.length > 0) append(day, written);
    });
  }

  private async recheck(change: Change): Promise<void> {
    const verdict = await change.recheck?.().catch((error): Verdict => {
      if (!(error instanceof RefusedError)) throw error;
      return error.fate === 'unsent' ? refused(error.text) : { outcome: 'notSent', message: error.text };
    });
    if (verdict) this.batch.decide(change, verdict);
  }

  /** Undefined when another run has touched the chunk since it was rechecked, or is sending part of it now. */
  private async tryClaim(chunk: readonly Change[], before: string, outOfTime: boolean): Promise<Claimed | undefined> {
    const { session } = this;
    const claimed: Claimed = new Map();
    const attempt = journalOf(session).transact((append) => {
      checkRecord(session, this.review.plan, this.front);
      const claims = this.claims();
      const inFlight = (change: Change) => claims.entriesAbout(change).some((entry) => isInFlight(session, entry));
      const contested = this.historyOf(claims, chunk) !== before || this.undecided(chunk).some(inFlight);
      if (contested && !outOfTime) return undefined;
      const now = session.now();
      const second = new SecondApproval(session, this.review.plan, this.front, claims.days);
      const asked = new Map<Change, [Intent, Verdict]>();
      for (const change of this.undecided(chunk)) {
        const verdict = contested
          ? held(t('另一个进程正在发送它', 'Another run is sending it'))
          : this.objection(claims, second, change, [...claimed.keys()]);
        if (verdict) {
          this.batch.decide(change, verdict);
          continue;
        }
        const intent = this.intentOf(change, now, second.grantFor(change));
        const need = this.review.toAsk.get(change) ?? second.need(change);
        if (need) asked.set(change, [asRequest(session, intent, change), requestMade(intent.id, need)]);
        else claimed.set(change, intent);
      }
      const requests = [...asked.values()].flatMap(([intent, { message }]): Line[] => [
        intent,
        { type: 'outcome', id: intent.id, ...stampAt(now), outcome: 'done', message },
      ]);
      if (claimed.size + asked.size > 0) append(dayOf(now), [...requests, ...claimed.values()]);
      for (const [change, [, verdict]] of asked) this.batch.decide(change, verdict);
      return claimed;
    });
    return attempt.catch(async (error) => {
      // An intent that did reach the file would otherwise stay in doubt, although nothing was sent.
      if (claimed.size > 0) await this.withdraw(claimed, explain(error)).catch(() => {});
      throw error;
    });
  }

  /** What has come up since the review. `along` goes in the same request. */
  private objection(
    claims: Claims,
    second: SecondApproval,
    change: Change,
    along: readonly Change[],
  ): Verdict | undefined {
    const open = claims.openAbout(change);
    if (open) return held(blockedBy(open));
    const earlier = claims.mayRepeat(change, this.front.key).find(({ id }) => !this.review.repeats.includes(id));
    if (earlier && !this.front.repeat) return heldAsRetry(earlier);
    const asked = second.verdictOn(change) ?? this.approvedMeanwhile(claims, change);
    if (asked) return asked;
    const forbidden = itemBreach(this.firm, change);
    if (forbidden) return held(byPolicy(forbidden));
    const overDaily = dailyBreach(this.session, this.limits, this.review.toAsk.has(change) ? [] : [...along, change]);
    return overDaily ? held(overDaily.text) : (claims.holdVerdict(change) ?? change.objection?.());
  }

  /** The review took this row of a key for unpaid, and a request for it may have been sent since. */
  private approvedMeanwhile(claims: Claims, change: Change): Verdict | undefined {
    const { key } = this.front;
    const isNews = (entry: Entry) => entry.key === key && entry.answers && !this.review.answered.has(entry.id);
    const subject = subjectOfChange(change);
    return key &&
      claims.days.some(({ onRequests }) =>
        [...onRequests].some((entry) => isNews(entry) && subjectOf(entry) === subject),
      )
      ? held(
          t(
            '同样的一笔申请刚被批准；请重跑一次',
            'A request for the same payment has just been approved; run this again',
          ),
        )
      : undefined;
  }

  private claims(): Claims {
    return new Claims(this.session, isSingleInConsole(this.review.plan, this.front));
  }

  private undecided(chunk: readonly Change[]): Change[] {
    return chunk.filter((change) => !this.batch.verdicts.has(change));
  }

  private historyOf(claims: Claims, chunk: readonly Change[]): string {
    return chunk
      .flatMap((change) => claims.entriesAbout(change).map(({ id, result }) => `${id} ${result?.outcome}`))
      .join();
  }

  private intentOf(change: Change, now: Date, grant: Request | undefined): Intent {
    const { id, userId, nickname, amount, reason, label, payee, receipt, transferRun, givesBack, edits, undo, probe } =
      change;
    const { checker } = this.review;
    const flags = checker.flagsOf(change);
    const isChecked = change.checks && checker.stillRunning(change).length === 0;
    const details = {
      target: id,
      userId,
      amount: amount?.text,
      reason,
      label: nickname ? joined([label, nickname]) : label,
      payee: payee && { payType: payee.payType, payName: payee.payName, payNo: payee.payNo },
      receipt,
      transferRun,
      givesBack,
      flags: flags.length > 0 || isChecked ? flags : undefined,
      edits: edits?.length ? edits.map(describeEdit) : undefined,
      undo,
      answers: change.answers ? answerTo(change.answers, whoIs(this.session)) : grant?.answer?.answers,
      key: this.front.key ?? change.answers?.key,
      // A local change leaves nothing on the server to look for.
      probe: this.review.plan.local ? undefined : probe,
    };
    return { type: 'intent', id: newReference(), ...stampAt(now), ...this.common, ...details };
  }
}
