// Which changes need a second operator, and what earlier requests say about them.
import { Money } from '../../domain/money.ts';
import { groupBy } from '../../domain/pool.ts';
import type { DayLog } from '../../state/journal/day-log.ts';
import { creditedIn, requestTopic } from '../../state/journal/entry.ts';
import type { Intent } from '../../state/journal/lines.ts';
import { askedSubject, type Request, requestActions, requestsIn } from '../../state/journal/requests.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import { describeWho, journalOf, type whoIs } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import { subjectOfChange } from './claims.ts';
import { type Front, isSingleInConsole } from './front.ts';
import { type Change, held, type Plan, refused, skipped, type Verdict } from './plan.ts';

export function isOwnRequest(session: Session, { operator, asks }: Request): boolean {
  const isSameId = asks.operatorId !== undefined && asks.operatorId === session.operator.get()?.userID;
  return isSameId || operator.trim().toLowerCase() === session.profile.username.trim().toLowerCase();
}

export const ownRequest = t('不能批准自己的申请', 'Nobody approves their own request');

/** What a change that meets this request is told. */
export function verdictOnRequest({ id, state, answer, ...request }: Request): Verdict {
  const [asker, by] = [describeWho(request), answer && describeWho(answer.answers?.answeredBy ?? answer)];
  const rejected = labelled(
    t(`申请 ${id} 已被 ${by} 驳回`, `Request ${id} was rejected by ${by}`),
    answer?.reason ?? '',
  );
  const verdicts: Record<Request['state'], Verdict> = {
    waiting: held(t(`等第二人批准：${asker} 的申请 ${id}`, `Waiting for a second operator: request ${id} of ${asker}`)),
    granted: skipped(
      t(`申请 ${id} 已由 ${by} 批准，可以列入转账名单`, `${by} has approved request ${id}; it may be listed`),
    ),
    paid: skipped(t(`申请 ${id} 已由 ${by} 批准并发送`, `Request ${id} was approved by ${by}, and sent`)),
    unknown: held(
      t(
        `申请 ${id} 已由 ${by} 发送（${answer?.id}），结果还不明`,
        `${by} has sent request ${id} (${answer?.id}), and the outcome is not known yet`,
      ),
    ),
    rejected: refused(rejected),
    lapsed: refused(
      t(
        `申请 ${id} 已超过一天，作废；需要请重新申请`,
        `Request ${id} lapsed after a day; ask again if it is still due`,
      ),
    ),
    void: refused(
      t(
        `申请 ${id} 已作废：那一项已另行处理，或重新申请过`,
        `Request ${id} is void: its item was settled otherwise, or asked for anew`,
      ),
    ),
  };
  return { ...verdicts[state], request: id };
}

export const answerTo = (
  { id, operator, osUser }: Request,
  answeredBy: ReturnType<typeof whoIs>,
): Intent['answers'] => ({
  request: id,
  askedBy: { operator, osUser },
  answeredBy,
});

const hasTermsOf =
  ({ userId, amount, payee }: Change) =>
  (request: Request) =>
    request.userId === userId &&
    request.amount === amount?.text &&
    (['payType', 'payName', 'payNo'] as const).every((term) => request.payee?.[term] === payee?.[term]);

/** The requests as they stand just now, for one plan. */
export class SecondApproval {
  private readonly above: Money | undefined;
  private readonly live: Request[];
  private readonly bySubject: Map<string, Request[]>;
  private today: DayLog[] | undefined;

  constructor(
    private readonly session: Session,
    private readonly plan: Plan,
    private readonly front: Front,
    days: readonly DayLog[],
  ) {
    this.above = plan.uncounted ? undefined : session.options.policy.value('second-approval-above');
    this.live = requestsIn(days, session.now());
    this.bySubject = groupBy(this.live, askedSubject);
  }

  /** Why an earlier request keeps this change back. Payments under a key are told apart by the key's own rules. */
  verdictOn(change: Change): Verdict | undefined {
    if (change.answers) return this.objectionToAnswer(change.answers);
    if (this.plan.uncounted || !change.amount) return undefined;
    const { key, repeat } = this.front;
    if (change.probe?.kind === 'payment') {
      const waiting = this.about(change).find((each) => each.state === 'waiting' && !each.key);
      return waiting && !key && !repeat ? verdictOnRequest(waiting) : undefined;
    }
    const last = this.lastOn(change);
    if (last?.state === 'waiting') return verdictOnRequest(last);
    if (last?.state !== 'rejected' || repeat || isSingleInConsole(this.plan, this.front)) return undefined;
    const { message, request } = verdictOnRequest(last);
    return { ...held(joined([message, t('再次申请请加 --repeat', '--repeat asks again')], t('；', '; '))), request };
  }

  grantFor(change: Change): Request | undefined {
    const last = change.answers || !change.id || this.live.length === 0 ? undefined : this.lastOn(change);
    return last?.state === 'granted' && !this.plan.uncounted && change.amount ? last : undefined;
  }

  /** Why it needs a second operator, if it does. `credits`: what this plan gives the same player before it. */
  need(change: Change, credits = Money.zero): Phrase | undefined {
    const { above } = this;
    const size = change.amount?.abs();
    if (!above || !size || change.answers || this.grantFor(change)) return undefined;
    const rule = t(
      `超过 ${above.format()}，须第二人批准`,
      `above ${above.format()}, so a second operator must approve`,
    );
    if (size.exceeds(above)) return joined([t('金额', 'The amount is '), rule], '');
    const player = this.playerCredited(change);
    if (!player) return undefined;
    this.today ??= journalOf(this.session).today(this.session.now());
    const total = Money.sum([size, credits, ...this.today.map(({ credited }) => credited.get(player))]);
    const sum = t(
      `今日给该玩家的手动加分将达 ${total.format()}，`,
      `Today's manual credits to this player would be ${total.format()}, `,
    );
    return total.exceeds(above) ? joined([sum, rule], '') : undefined;
  }

  /** Each with its reason. */
  needing(changes: readonly Change[]): Map<Change, Phrase> {
    const credits = new Map<string | undefined, Money>();
    const found = new Map<Change, Phrase>();
    for (const change of this.above ? changes : []) {
      const player = this.playerCredited(change);
      const why = this.need(change, credits.get(player));
      if (why) found.set(change, why);
      else credits.set(player, Money.sum([credits.get(player), change.amount]));
    }
    return found;
  }

  private playerCredited({ probe, id, userId, amount }: Change): string | undefined {
    return creditedIn({ action: this.plan.action, probe, target: id, userId, amount: amount?.text });
  }

  private about(change: Change): Request[] {
    return this.bySubject.get(subjectOfChange(change) ?? `${this.plan.action} ${change.id}`) ?? [];
  }

  /** A rejection stands for as long as its order does, so that is looked for beyond the last days. */
  private lastOn(change: Change): Request | undefined {
    const subject = subjectOfChange(change);
    const isLarge = this.above && change.amount?.abs().exceeds(this.above);
    const older = () =>
      requestsIn(journalOf(this.session).daysOfKey(requestTopic(change.id ?? '')), this.session.now()).findLast(
        (request) => askedSubject(request) === subject,
      );
    const last = this.about(change).at(-1) ?? (isLarge && subject ? older() : undefined);
    return last && hasTermsOf(change)(last) ? last : undefined;
  }

  private objectionToAnswer(known: Request): Verdict | undefined {
    const request = this.live.find(({ id }) => id === known.id) ?? { ...known, state: 'lapsed' };
    const isRejecting = this.plan.action === requestActions.reject;
    if (request.state === 'waiting' || (request.state === 'granted' && isRejecting))
      return isRejecting || !isOwnRequest(this.session, request) ? undefined : refused(ownRequest);
    const verdict = verdictOnRequest(request);
    return isRejecting ? { ...verdict, outcome: request.state === 'rejected' ? 'skipped' : 'refused' } : verdict;
  }
}

/** The intent that was about to be sent, as a request for it. */
export function asRequest(session: Session, intent: Intent, { probe, replaces }: Change): Intent {
  const { action, receipt } = intent;
  return {
    ...intent,
    action: requestActions.ask,
    asks: { action, operatorId: session.operator.get()?.userID ?? undefined, probe, receipt, from: replaces?.text },
    minor: true,
    ...{ movesPoints: undefined, probe: undefined, receipt: undefined, transferRun: undefined },
  };
}

export const requestMade = (id: string, why: Phrase): Verdict => ({
  ...held(joined([why, t(`已提交申请 ${id}`, `request ${id} was made`)], t('；', '; '))),
  request: id,
  isNewRequest: true,
});
