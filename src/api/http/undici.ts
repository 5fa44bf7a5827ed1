// Only the parts of undici that a request needs: loading all of it takes twice as long as starting Node.
import type { FormData } from 'undici';
import calls from 'undici/lib/api/index.js';
import Dispatcher from 'undici/lib/dispatcher/dispatcher.js';

export { default as EnvHttpProxyAgent } from 'undici/lib/dispatcher/env-http-proxy-agent.js';

// As undici's index does: this is what gives a dispatcher `request` and `connect`.
Object.assign(Dispatcher.prototype, calls);

export const isForm = (body: unknown): body is FormData => Object.prototype.toString.call(body) === '[object FormData]';
