// Journal entries in bulk, made from one that the program wrote.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Adds `count` copies of the last payment, each changed by `vary`, with this outcome. */
export function repeatLastPayment({ env }, count, outcome, vary = () => ({})) {
  const state = join(env.LOTDESK_CONFIG_DIR, 'state');
  const record = join(state, readdirSync(state)[0]);
  const [day] = readdirSync(join(record, 'journal')).sort().reverse();
  const [intent, result] = readFileSync(join(record, 'journal', day), 'utf8')
    .trim()
    .split('\n')
    .slice(-2)
    .map(JSON.parse);
  const ids = Array.from({ length: count }, (_, at) => `B${String(at).padStart(7, '0')}`);
  const intents = ids.map((id, at) => `${JSON.stringify({ ...intent, id, ...vary(at) })}\n`);
  const outcomes = ids.map((id) => `${JSON.stringify({ ...result, id, outcome })}\n`);
  appendFileSync(join(record, 'journal', day), [...intents, ...outcomes].join(''));
  appendFileSync(join(record, 'copies', day), intents.join(''));
}
