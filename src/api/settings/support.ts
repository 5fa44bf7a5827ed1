import type { Client } from '../http/client.ts';
import { accepted } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

const serviceAccount = wire.editableRow({
  id: wire.maybe(wire.id),
  state: wire.offUnlessSet,
  head: wire.text,
  name: wire.text,
  description: wire.text,
  /** A sequence number. The chat hub tells the accounts apart by it. */
  type: wire.number,
});

const question = wire.editableRow({
  id: wire.maybe(wire.id),
  state: wire.offUnlessSet,
  question: wire.text,
  reply: wire.text,
});

export type ServiceAccount = wire.Parsed<typeof serviceAccount>;
export type Question = wire.Parsed<typeof question>;

export const listServiceAccounts = (client: Client) =>
  client.get('/api/customer-service/list', wire.listOf(serviceAccount));

export const listQuestions = (client: Client) =>
  client.get('/api/customer-service/question-list', wire.listOf(question));

/** `row` comes from `withChanges`. One without an id is added. */
export const saveServiceAccount = (client: Client, row: wire.Wire) =>
  client.post('/api/customer-service/updateing', accepted, { body: row });

/** `row` comes from `withChanges`. One without an id is added. */
export const saveQuestion = (client: Client, row: wire.Wire) =>
  client.post('/api/customer-service/question-updateing', accepted, { body: row });
