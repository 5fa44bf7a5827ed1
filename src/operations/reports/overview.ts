import { reportRules } from '../../domain/ranges.ts';
import { addDays, dayOf, type Range, wholeDays } from '../../domain/time.ts';
import { isUnreadable, readable, type UnreadableRow } from '../../domain/unreadable.ts';
import type { CellContext } from '../../engine/declare/columns.ts';
import { loadOptions } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { payTypes } from '../settings/names.ts';
import { type Figures, loadFigures, loadPayShares, type PayShare } from './data-report.ts';

/** A range's figures, and its split by pay type. */
export interface Overview {
  range: Range;
  figures: Figures;
  up: PayShare[];
  down: PayShare[];
  unreadable: UnreadableRow[];
  cellContext: CellContext;
}

export async function loadOverview(session: Session, range: Range): Promise<Overview> {
  const [figures, up, down, optionsOf] = await Promise.all([
    loadFigures(session, range),
    loadPayShares(session, 'up', range),
    loadPayShares(session, 'down', range),
    loadOptions(session, [payTypes]),
  ]);
  return {
    range,
    figures,
    up: readable(up),
    down: readable(down),
    unreadable: [...up, ...down].filter(isUnreadable),
    cellContext: { now: session.now(), optionsOf, compact: false },
  };
}

/** One bar says nothing, so a single day is charted with the week that leads up to it. */
export function chartedRange(range: Range, now: Date): Range {
  const day = dayOf(range.to);
  if (dayOf(range.from) !== day) return range;
  const [weekStart, earliest] = [addDays(day, -6), addDays(dayOf(now), -reportRules.daysBack)];
  return wholeDays([weekStart, earliest].sort()[1] ?? day, day);
}
