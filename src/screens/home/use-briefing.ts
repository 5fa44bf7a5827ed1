import { useCallback, useEffect, useState } from 'react';
import { briefTime } from '../../domain/time.ts';
import { describeAbsence } from '../../operations/home/absence.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { shiftNotes } from '../../operations/reports/shift-notes.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import type { LineProps } from '../../ui/Line.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';

/** The last note that one shift left for the next, as a line. */
export function useShiftNote(): LineProps[] {
  const session = useSession();
  const { data: note } = useLoad(
    useCallback(async () => shiftNotes(session, session.now())[0], [session]),
    pendingWatch(session).record,
  );
  if (!note) return [];
  const who = joined([t('留言', 'Note'), note.operator, briefTime(note.time, session.now())]);
  return [{ pieces: [' ', { text: labelled(who, note.text), tone: 'info' }] }];
}

/** What an operator who takes over should read first. */
export function useBriefing(): LineProps[] {
  const session = useSession();
  const [absence, setAbsence] = useState<Phrase>();
  useEffect(() => setAbsence(describeAbsence(session)), [session]);
  const right = [{ text: t(' Ctrl-N 待办 ', ' Ctrl-N inbox '), tone: 'muted' } as const];
  return [...useShiftNote(), ...(absence ? [{ pieces: [' ', absence], right }] : [])];
}
