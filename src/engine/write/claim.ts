// The guards once more, under the record's lock, and then the intent. No run sends past another's open intent.
import { setTimeout as sleep } from 'node:timers/promises';
import { stampAt } from '../../domain/clock.ts';
import { explain, GuardError, RefusedError } from '../../domain/errors.ts';
import { inPool } from '../../domain/pool.ts';
import type { Intent } from '../../state/record/entry.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { isInFlight, journalOf, recordOf, whoIs } from '../record/entries.ts';
import type { Session } from '../session.ts';
import type { Batch } from './batch.ts';
import { History } from './history.ts';
import { canStop, Judge, type Judgement, type Objection, type Readings, type Run } from './judge.ts';
import { derivedReferenceOf } from './keys.ts';
import { movesPoints } from './limits.ts';
import { type Change, notSent, refused, type Verdict } from './plan.ts';
import { isOnTrial, trialOf } from './proof.ts';
import { answerTo, asRequest, requestMade } from './requests.ts';
import { describeEdit } from './wording.ts';

/** How long an item waits for another run that is sending the same thing. */
const turnWaitMs = 10_000;
/** For so long after its answer, a re-read counts as made just before the sending. */
const rereadLastsMs = 1000;

/** Others reckon from an intent's time when its request can no longer be running, so it must leave soon after. */
export const longestDelayMs = 10_000;

const overtaken = notSent(t('另一个进程刚动过它，请重来', 'Another run has just been at it; try again'));

const awaitsTrial = t(
  '另一个进程正在发送这类操作的第一笔，还没有读回；请稍后再来',
  'Another run is sending the first write of this kind, and has not read it back yet; try again',
);

export type Claimed = Map<Change, Intent>;

/** A change's target, read again. */
interface Reread {
  change: Change;
  /** What the record had on it before. If that has moved, the reading may be out of date. */
  entries: string;
  verdict: Verdict | undefined;
  answeredAt: number;
}

const entriesOn = (history: History, change: Change): string =>
  history
    .entriesAbout(change)
    .map(({ id, result }) => `${id} ${result?.outcome}`)
    .join();

async function reread(history: History, change: Change): Promise<Reread> {
  const entries = entriesOn(history, change);
  const verdict = await change.recheck?.().catch((error): Verdict => {
    if (!(error instanceof RefusedError)) throw error;
    return error.fate === 'unsent' ? refused(error.text) : notSent(error.text);
  });
  return { change, entries, verdict, answeredAt: Date.now() };
}

/** Where nothing will stand between the review and the sending of one item, its re-read shares their round trip. */
export async function rereadEarly({ session, plan, front }: Run, change: Change): Promise<Reread | undefined> {
  if (plan.changes.length > 1 || front.asks || front.dryRun || front.holdFlagged) return undefined;
  return reread(new History(session), change).catch(() => undefined);
}

/** What a claim takes over from the review and the confirmation. */
export interface Consent {
  /** What a person has passed in the console. */
  typed: readonly Objection[];
  /** A re-read that was made beside the review's reads. */
  early: Reread | undefined;
}

export class Claimer {
  private readonly session: Session;
  private readonly run: Run;
  private readonly common;
  private early: Reread | undefined;

  constructor(
    private readonly batch: Batch,
    private readonly consent: Consent,
  ) {
    this.run = batch.run;
    this.early = consent.early;
    const { session, plan, front } = this.run;
    this.session = session;
    const { userName, userID } = session.operator.get() ?? {};
    this.common = {
      run: batch.runId,
      ...whoIs(session),
      front: front.name,
      action: plan.action,
      movesPoints: movesPoints(plan) || undefined,
      minor: plan.minor || plan.local,
      alsoKnownAs: [userName, userID].filter((name): name is string => Boolean(name)),
      timeoutSeconds: session.options.timeoutSeconds,
    };
  }

  /** Gives the items that may now leave. The others of the chunk have been settled, unless the batch has stopped. */
  async claim(chunk: readonly Change[]): Promise<Claimed> {
    for (;;) {
      const claimed = await this.claimInTurn(chunk);
      const [{ hostTime = '' } = {}] = claimed.values();
      if (!(Date.now() - Date.parse(hostTime) > longestDelayMs)) return claimed;
      await this.withdraw(
        claimed,
        t('发送前停顿过久，重新核对', 'It stood still before leaving, and was checked again'),
      );
    }
  }

  private async claimInTurn(chunk: readonly Change[]): Promise<Claimed> {
    const deadline = performance.now() + turnWaitMs;
    for (;;) {
      const { histories, readings } = await this.readAfresh(this.undecided(chunk));
      if (this.batch.isStopped) return new Map();
      const claimed = await this.tryClaim(chunk, histories, readings, performance.now() > deadline);
      if (claimed) return claimed;
      await sleep(100);
    }
  }

  /** Closes intents whose request never left. */
  private withdraw(claimed: Claimed, message: Phrase): Promise<void> {
    const record = recordOf(this.session);
    return record.transact(() => {
      for (const { id } of claimed.values())
        if (record.journal.byId(id)?.run === this.common.run)
          record.journal.end(id, { ...stampAt(this.session.now()), outcome: 'notSent', message });
    });
  }

  /** Each target and, side by side with it, the facts of the guards that can stop it. The rest keep the review's. */
  private async readAfresh(changes: readonly Change[]) {
    const [histories, readings]: [Map<Change, string>, Readings] = [new Map(), new Map()];
    const judge = new Judge(this.run, 'claim', readings);
    const { early } = this;
    this.early = undefined;
    await inPool(changes, this.batch.width, async (change) => {
      const facts = judge.read(change, canStop);
      const beside = early?.change === change ? early : await reread(judge.history, change).finally(() => facts);
      await facts;
      const isFresh = Math.abs(Date.now() - beside.answeredAt) < rereadLastsMs;
      const { entries, verdict } = isFresh || beside.verdict ? beside : await reread(new History(this.session), change);
      histories.set(change, entries);
      if (verdict) this.batch.settle(change, verdict);
      readings.set(
        change,
        new Map([...(this.batch.review.readings.get(change) ?? []), ...(readings.get(change) ?? [])]),
      );
    });
    return { histories, readings };
  }

  /** Undefined when another run has touched the chunk since it was read, or is sending part of it now. */
  private async tryClaim(
    chunk: readonly Change[],
    histories: ReadonlyMap<Change, string>,
    readings: Readings,
    outOfTime: boolean,
  ): Promise<Claimed | undefined> {
    const { session } = this;
    const [{ review }, { typed }] = [this.batch, this.consent];
    const claimed: Claimed = new Map();
    const asked = new Map<Change, Verdict>();
    const journal = journalOf(session);
    const attempt = recordOf(session).transact(() => {
      // A colleague may have mended it since the review.
      session.readDialect(recordOf(session));
      const judge = new Judge(this.run, 'claim', readings, typed);
      const passed = [...judge.requirePlan(), ...review.passed];
      const { history } = judge;
      const hasMoved = (change: Change) => entriesOn(history, change) !== histories.get(change);
      const isContested = (change: Change) =>
        hasMoved(change) || history.entriesAbout(change).some((entry) => isInFlight(session, entry));
      if (!outOfTime && this.undecided(chunk).some(isContested)) return undefined;
      // The changes of a chunk are of one kind.
      const [first] = this.undecided(chunk);
      const trial = first && trialOf(session, first, this.run.plan);
      if (trial && isOnTrial(session, trial.kind)) {
        if (outOfTime) throw new GuardError(awaitsTrial);
        return undefined;
      }

      const now = session.now();
      const intents = new Map<Change, Intent>();
      for (const change of this.undecided(chunk)) {
        const judgement = judge.onItem(change, review.of(change).request);
        const { request } = judgement;
        const totals = judgement.verdict || request ? undefined : judge.onTotals([...claimed.keys(), change]);
        const verdict = judgement.verdict ?? totals?.verdict ?? (hasMoved(change) ? overtaken : undefined);
        this.batch.judgements.set(change, judgement);
        if (verdict) {
          this.batch.settle(change, verdict);
          continue;
        }
        const intent = this.intentOf(change, now, judgement, [...passed, ...(totals?.passed ?? [])]);
        intents.set(change, intent);
        if (request) asked.set(change, requestMade(intent.id, request));
        else {
          claimed.set(change, Object.assign(intent, { trial }));
          judge.letThrough(change);
          if (trial) break;
        }
      }
      for (const [change, intent] of intents) {
        const { message } = asked.get(change) ?? {};
        if (message) journal.add(asRequest(session, intent, change), { ...stampAt(now), outcome: 'done', message });
        else journal.claim(intent);
      }
      return claimed;
    });
    const outcome = await attempt.catch(async (error) => {
      // A commit that failed may yet have reached the disk, and its intents would stay in doubt with nothing sent.
      if (claimed.size > 0) await this.withdraw(claimed, explain(error)).catch(() => {});
      throw error;
    });
    for (const [change, verdict] of asked) this.batch.settle(change, verdict);
    return outcome;
  }

  private undecided(chunk: readonly Change[]): Change[] {
    return chunk.filter((change) => !this.batch.verdicts.has(change));
  }

  private intentOf(change: Change, now: Date, judgement: Judgement, passedForRun: readonly string[]): Intent {
    const { id, userId, nickname, amount, reason, label, payee, receipt, transferList, edits, probe, answers } = change;
    const { flags, checked, unchecked, passed } = judgement;
    const reference = derivedReferenceOf(change, this.run.plan, this.run.front.key);
    const details = {
      reference,
      target: id,
      userId,
      amount: amount?.text,
      reason,
      label: nickname ? joined([label, nickname]) : label,
      payee: payee && { payType: payee.payType, payName: payee.payName, payNo: payee.payNo },
      receipt,
      transferList,
      flags: flags.length > 0 || (checked.length > 0 && unchecked.length === 0) ? flags : undefined,
      overrode: [...new Set([...passed, ...passedForRun])].join() || undefined,
      edits: edits?.length ? edits.map(describeEdit) : undefined,
      answers: answers && answerTo(answers, whoIs(this.session)),
      key: this.run.front.key ?? answers?.key,
      // A local change leaves nothing on the server to look for.
      probe: this.run.plan.local ? undefined : probe,
      ...change.journal,
      ...judgement.journal,
    };
    const entryId = journalOf(this.session).freeId(judgement.request ? undefined : reference);
    return { id: entryId, ...stampAt(now), ...this.common, ...details };
  }
}
