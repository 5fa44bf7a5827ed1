import type { Phrase } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import type { Plan } from '../write/plan.ts';
import type { Draft } from './fields.ts';
import type { Form } from './form.ts';

/** Something an operator can do. It only plans; the write path sends. */
export interface Action<Row, Values = unknown> {
  label: Phrase;
  /** Its key in the console. */
  key: string;
  /** Keeps it out of the footer; it is still in the help and the palette. */
  seldom?: boolean;
  /** What it acts on: the marked rows or else the cursor's, the cursor's row alone, or no row. */
  on: 'marked' | 'row' | 'nothing';
  /** Why it does not apply to this row. */
  unavailable?(row: Row): Phrase | undefined;
  /** What it asks first. */
  form?: Form<Values>;
  /** The form's starting text, from the cursor's row. */
  draft?(row: Row): Draft;
  plan(session: Session, rows: readonly Row[], values: Values): Plan | Promise<Plan>;
}

export const defineAction = <Row, Values = unknown>(action: Action<Row, Values>): Action<Row, Values> => action;
