import { expect } from 'vitest';

export const saying = (words) => expect.stringContaining(words);
export const writes = (desk) => desk.posts(/^(?!.*(login|negotiate|List$|\/Get))/);
export const sent = (desk) => writes(desk).map(({ path, text }) => [path.split('/').at(-1), text && JSON.parse(text)]);
export const rowOf = (desk, table, id) => desk.db.get(`SELECT * FROM ${table} WHERE id = ?`, id);
export const listed = async (desk, line, name) => (await desk.run(`${line} --json`)).json.map((row) => row[name]);

/** Runs a command with --yes, and gives its exit code and all that it printed. */
export async function attempt(desk, line, given) {
  const { code, stdout, stderr } = await desk.run(`${line} --yes`, given);
  return [code, stdout + stderr];
}
