import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

export interface Folders {
  config: string;
  /** Journals, locks and holds, unless a profile's `state-dir` says otherwise. */
  state: string;
  sandbox: string;
}

export function foldersFor(env: NodeJS.ProcessEnv): Folders {
  const root = env.LOTDESK_CONFIG_DIR && resolve(env.LOTDESK_CONFIG_DIR);
  const { config, data } = root ? { config: root, data: root } : envPaths('lotdesk', { suffix: '' });
  return { config, state: join(data, 'state'), sandbox: join(data, 'sandbox') };
}
