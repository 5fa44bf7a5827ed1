import { randomUUID } from 'node:crypto';
import { type Area, type Handler, RawReply } from './server/area.ts';
import { Refusal } from './world/world.ts';

const maxBytes = 20_480 * 1024;
const signatures = { png: '\x89PNG', gif: 'GIF8', jpeg: '\xff\xd8\xff' };

const upload: Handler = ({ world, files }) => {
  const file = files.find(({ field }) => field === 'files');
  if (!file) throw new Refusal('未选择文件');
  if (file.bytes.length > maxBytes) throw new Refusal('文件过大');
  const type = Object.entries(signatures).find(([, start]) =>
    file.bytes.toString('latin1', 0, 4).startsWith(start),
  )?.[0];
  if (!type) throw new Refusal('文件格式不正确');
  const path = `/uploads/${randomUUID()}.${type}`;
  world.db.insert('uploads', { path, contentType: `image/${type}`, bytes: file.bytes });
  return path;
};

export const uploads: Area = {
  routes: { 'POST /api/system/up-load-file': upload, 'POST system/up-load-file': upload },
  openRoutes: {
    'GET /uploads/{name}'({ world, path }) {
      const sql = 'SELECT * FROM uploads WHERE path = ?';
      const file = world.db.get<{ contentType: string; bytes: Uint8Array }>(sql, `/uploads/${path.string('name')}`);
      return file ? new RawReply(200, file.bytes, { 'content-type': file.contentType }) : new RawReply(404);
    },
  },
};
