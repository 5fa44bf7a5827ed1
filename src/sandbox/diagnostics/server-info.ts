import type { Area } from '../server/area.ts';
import { wallTime } from '../server/rows.ts';

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

/** The real server's replies to these are not documented: the shapes here are the sandbox's own. */
export const serverInfo: Area = {
  routes: {
    'GET /api/system/description': () => 'lotdesk sandbox',
    'GET /api/system/id': ({ admin }) => admin.id,
    'GET /api/system/info': ({ world }) => ({ name: 'sandbox', time: wallTime(world.now()) }),
    'GET /api/system/server-base': () => ({ runtime: `Node ${process.version}`, platform: process.platform }),
    'GET /api/system/server-disk': ({ world: { db } }) => ({
      dataMegabytes: megabytes(db.number('PRAGMA page_count') * db.number('PRAGMA page_size')),
    }),
    'GET /api/system/server-used': () => ({
      memoryMegabytes: megabytes(process.memoryUsage.rss()),
      uptimeSeconds: Math.round(process.uptime()),
    }),
    'GET /api/system/some-thing': () => 'sandbox',
    'GET /api/system/sys-status-info': ({ world }) => ({ players: world.db.number('SELECT count(*) FROM players') }),
  },
};
