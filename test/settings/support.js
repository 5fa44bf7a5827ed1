import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const writes = (desk) => desk.posts(/^(?!.*(login|negotiate|List$|page-by-admin))/);
export const sentPaths = (desk) => writes(desk).map(({ path }) => path.split('/').at(-1));
export const lastBody = (desk) => JSON.parse(writes(desk).at(-1).text);

export const rulesOf = (desk, id) => JSON.parse(desk.db.get('SELECT rules FROM play_rules WHERE id = ?', id).rules);
export const setRules = (desk, id, changes) =>
  desk.db.update('play_rules', id, { rules: JSON.stringify({ ...rulesOf(desk, id), ...changes }) });

export const setting = (desk, key) => desk.db.get('SELECT * FROM system_settings WHERE key = ?', key);
export const setSetting = (desk, key, value) =>
  desk.db.execute('UPDATE system_settings SET value = ? WHERE key = ?', value, key);

export function fileWith(desk, name, content) {
  const path = join(desk.folder, name);
  writeFileSync(path, content);
  return path;
}

export const pngFile = (desk, name = 'picture.png') =>
  fileWith(desk, name, Buffer.from('\x89PNG\r\n\x1a\nbytes', 'latin1'));
