// Only the parts of undici that a request needs: loading all of it takes twice as long as starting Node.
import type { FormData, ProxyAgent } from 'undici';
import calls from 'undici/lib/api/index.js';
import Dispatcher from 'undici/lib/dispatcher/dispatcher.js';

export { default as Agent } from 'undici/lib/dispatcher/agent.js';

// As undici's index does: this is what gives a dispatcher `request` and `connect`.
Object.assign(Dispatcher.prototype, calls);

export async function proxyAgent(options: ProxyAgent.Options): Promise<ProxyAgent> {
  const { default: Made } = await import('undici/lib/dispatcher/proxy-agent.js');
  // Node would print undici's notice that SOCKS is experimental, in the middle of the console.
  if (options.uri.startsWith('socks')) process.removeAllListeners('warning');
  return new Made(options);
}

export const newForm = async (): Promise<FormData> =>
  new (await import('undici/lib/web/fetch/formdata.js')).default.FormData();

export const isForm = (body: unknown): body is FormData => Object.prototype.toString.call(body) === '[object FormData]';
