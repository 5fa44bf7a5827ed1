// undici ships types for its index alone.
declare module 'undici/lib/api/index.js' {
  const calls: object;
  export default calls;
}
declare module 'undici/lib/dispatcher/dispatcher.js' {
  export { Dispatcher as default } from 'undici';
}
declare module 'undici/lib/dispatcher/agent.js' {
  export { Agent as default } from 'undici';
}
declare module 'undici/lib/dispatcher/proxy-agent.js' {
  export { ProxyAgent as default } from 'undici';
}
declare module 'undici/lib/web/fetch/formdata.js' {
  const part: Pick<typeof import('undici'), 'FormData'>;
  export default part;
}
declare module 'undici/lib/web/websocket/websocket.js' {
  const part: Pick<typeof import('undici'), 'WebSocket'>;
  export default part;
}
