// Ways to make the sandbox send a row that does not fit.
import { RawReply } from '../../src/sandbox/server/area.ts';

const withCells = (rows, cells, at) => (rows.length > 0 ? rows.with(at, cells && { ...rows.at(at), ...cells }) : rows);

/** One row of every reply to this call gets these cells; null takes the place of the whole row. */
export const spoilList = (desk, call, cells, at = 0) =>
  desk.sandbox.faults.add(
    call,
    (run) => {
      const reply = run();
      const body = JSON.parse(reply.body);
      const [holder, name] = Array.isArray(body.data) ? [body, 'data'] : [body.data, body.data.list ? 'list' : 'data'];
      holder[name] = withCells(holder[name], cells, at);
      return new RawReply(200, JSON.stringify(body), reply.headers);
    },
    Number.POSITIVE_INFINITY,
  );

/** The same for a method of the chat hub. */
export function spoilHubList({ sandbox }, name, cells, at = 0) {
  const method = sandbox.hubs.methods.get(`chat ${name}`);
  const answer = (call) => withCells(method.answer(call), cells, at);
  sandbox.hubs.methods.set(`chat ${name}`, { ...method, answer });
}
