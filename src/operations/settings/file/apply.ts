// The plan that makes the server as a settings file has it.
import { FormError } from '../../../engine/declare/form.ts';
import { changesOf } from '../../../engine/edit/changes.ts';
import { only, requestsFor } from '../../../engine/edit/save.ts';
import { asOneEdit, slip, slipsOf } from '../../../engine/edit/slips.ts';
import { savedMessages } from '../../../engine/messages.ts';
import type { Session } from '../../../engine/session.ts';
import { withTrait } from '../../../engine/write/guard.ts';
import type { Change, Plan } from '../../../engine/write/plan.ts';
import { t } from '../../../text/phrase.ts';
import { lastShownSlips, readReceiving, type Showing } from '../receiving.ts';
import { drift, fromExport } from './drift.ts';
import type { FileEdit, Since } from './since.ts';

/** Requests on one row that go, or are held, together. */
interface Step {
  requests: Change[];
  showing: Showing | undefined;
  isHeld: boolean;
}

/** The fields that can go without the drifted ones. A minimum that needs its held maximum cannot. */
function freeFields({ entry, typed, values }: FileEdit, drifted: readonly string[], now: Date): string[] {
  const names = Object.keys(values).filter((name) => !drifted.includes(name));
  if (names.length === 0 || drifted.length === 0) return names;
  try {
    changesOf(entry.editor, entry.snapshot, only(typed, names), now);
    return names;
  } catch (error) {
    if (!(error instanceof FormError)) throw error;
    const atFault = names.filter((name) => name in error.byField);
    return atFault.length > 0 ? freeFields({ entry, typed, values }, [...drifted, ...atFault], now) : [];
  }
}

function showingOf({ entry: { path, editor }, values }: FileEdit): Showing | undefined {
  const [area, type = '', , account] = path;
  if (area !== 'payment' || !('state' in values)) return undefined;
  return { type, account: account && (editor.id ?? account), on: Boolean(values.state) };
}

function requestsOf(session: Session, edit: FileEdit, since: Since | undefined, isGuarded: boolean): Change[] {
  const { entry, typed, values } = edit;
  const editing = { editor: entry.editor, base: entry.snapshot, typed, isGuarded };
  return requestsFor(session, editing, values).map(({ change, texts, latest }) => {
    if (!since) return change;
    const own = { ...edit, values: only(values, Object.keys(texts)) };
    // A row that this run adds must not make a second of the same name look deleted.
    const findDrift = () => (entry.editor.siblings ? since : since.now).driftIn(own, latest()).values();
    const journal = { ...change.journal, ...since.journalOf(entry, texts) };
    return withTrait(
      { ...change, journal },
      fromExport(() => [...new Set(findDrift())]),
    );
  });
}

/** What has drifted gets requests of its own, so that holding them lets the row's other edits through. */
function stepsOf(session: Session, edit: FileEdit, fileSince: Since | undefined, accepted: readonly string[]): Step[] {
  const since = fileSince?.covers(edit.entry) ? fileSince : undefined;
  // Accepting passes the drift that the review showed. A change after it is a clash, as in any edit.
  const holder = accepted.includes(drift.code) ? undefined : since;
  const free = freeFields(edit, [...(holder?.driftIn(edit).keys() ?? [])], session.now());
  const held = Object.keys(edit.values).filter((name) => !free.includes(name));
  return [free, held].map((names) => {
    const part = { ...edit, values: only(edit.values, names) };
    const requests = requestsOf(session, part, since, holder !== undefined);
    const hasSlip = !accepted.includes(slip.code) && requests.flatMap(slipsOf).length > 0;
    return { requests, showing: showingOf(part), isHeld: names === held || hasSlip };
  });
}

const hides = ({ showing }: Step) => showing?.on === false;

/** Nothing is hidden before all that is to be shown is, so a run that stops half-way leaves an account. */
function showingFirst(steps: readonly Step[]): Step[] {
  const end = steps.findLastIndex(({ showing }) => showing?.on) + 1;
  const early = steps.slice(0, end);
  return [...early.filter((step) => !hides(step)), ...early.filter(hides), ...steps.slice(end)];
}

/** The file is weighed whole, as far as it will be sent: it may hide one account and show another. */
async function weighed(session: Session, steps: readonly Step[]): Promise<Change[]> {
  const stored = steps.some(hides) ? await readReceiving(session) : undefined;
  const going = steps.flatMap(({ showing, isHeld }) => (showing && !isHeld ? [showing] : []));
  const hiding = going.filter(({ on }) => !on);
  return steps.flatMap(({ requests, showing }) =>
    stored && showing?.on === false
      ? asOneEdit(requests, {
          found: lastShownSlips(stored, showing, [...going, showing]),
          // By then, what the file shows is on the server, or is not going to be.
          again: async () => lastShownSlips(await readReceiving(session), showing, hiding),
        })
      : asOneEdit(requests),
  );
}

/** `accepted` are the codes of the guards that will be passed: what is held bears on the rest. */
export async function planApply(
  session: Session,
  edits: readonly FileEdit[],
  since: Since | undefined,
  accepted: readonly string[],
): Promise<Plan> {
  const steps = edits.flatMap((edit) => stepsOf(session, edit, since, accepted));
  return {
    action: 'settings.apply',
    title: t('应用设置文件', 'Apply a settings file'),
    changes: await weighed(session, showingFirst(steps)),
    inOrder: true,
    alwaysReadBack: true,
    messages: savedMessages,
  };
}
