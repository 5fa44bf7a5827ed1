import type { Phrase } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import type { Plan } from '../write/plan.ts';
import type { Draft } from './fields.ts';
import type { Form } from './form.ts';
import type { Verb } from './verb.ts';

/** Something an operator can do. It only plans; the write path sends. */
export interface Action<Row, Values = unknown> {
  label: Phrase;
  /** Its key in the console. */
  key: string;
  otherKey?: string;
  /** In the console its key is its confirmation. Never for money. */
  unasked?: boolean;
  /** Its subcommand, where its list's noun is made from the declaration. */
  verb?: Verb;
  /** Keeps it out of the footer; it is still in the help and the palette. */
  seldom?: boolean;
  /** What it acts on: the marked rows or else the cursor's, the cursor's row alone, or no row. */
  on: 'marked' | 'row' | 'nothing';
  /** Why it does not apply to this row. */
  unavailable?(row: Row): Phrase | undefined;
  /** What it asks first. */
  form?: Form<Values>;
  /** Names the cursor's row in the form's title. */
  about?(row: Row): Phrase;
  /** The form's starting text, from the cursor's row. */
  draft?(row: Row): Draft;
  /** The form's fields that start as the list's filters of the same name. */
  fromFilter?: readonly string[];
  /** The form's field that starts as the player of the cursor's row. */
  playerField?: string;
  plan(session: Session, rows: readonly Row[], values: Values): Plan | Promise<Plan>;
}

export const defineAction = <Row, Values = unknown>(action: Action<Row, Values>): Action<Row, Values> => action;
