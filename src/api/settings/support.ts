import type { Client } from '../http/client.ts';
import { accepted } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

const idIfAny = wire.mapped(wire.maybe(wire.id), (id) => id ?? '');

const serviceAccount = wire.editableRow({
  id: idIfAny,
  state: wire.offUnlessSet,
  head: wire.text,
  name: wire.text,
  description: wire.text,
  /** A sequence number. The chat hub tells the accounts apart by it. */
  type: wire.number,
});

const question = wire.editableRow({
  id: idIfAny,
  state: wire.offUnlessSet,
  question: wire.text,
  reply: wire.text,
});

// A row without an id goes by its sequence number or its place. That number is ours: the row is saved as it came.
const serviceAccounts = wire.listOf(serviceAccount, ['id'], (row) => ({ ...row, id: row.id || String(row.type) }));
const questions = wire.listOf(question, ['id'], (row, index) => ({ ...row, id: row.id || String(index + 1) }));

export type ServiceAccount = wire.Parsed<typeof serviceAccounts>[number];
export type Question = wire.Parsed<typeof questions>[number];

export const listServiceAccounts = (client: Client) => client.get('/api/customer-service/list', serviceAccounts);

export const listQuestions = (client: Client) => client.get('/api/customer-service/question-list', questions);

/** `row` comes from `withChanges`. One that the server does not know is added. */
export const saveServiceAccount = (client: Client, row: wire.Wire) =>
  client.post('/api/customer-service/updateing', accepted, { body: row });

/** `row` comes from `withChanges`. One that the server does not know is added. */
export const saveQuestion = (client: Client, row: wire.Wire) =>
  client.post('/api/customer-service/question-updateing', accepted, { body: row });
