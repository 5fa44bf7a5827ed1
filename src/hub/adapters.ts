// What the SignalR library needs in order to use our network settings and our exact JSON.
import {
  HttpClient,
  HttpError,
  type HttpRequest,
  HttpResponse,
  HttpTransportType,
  type HubConnection,
  HubConnectionBuilder,
  type HubMessage,
  type IHttpConnectionOptions,
  JsonHubProtocol,
  LogLevel,
} from '@microsoft/signalr';
import undici from 'undici/lib/web/websocket/websocket.js';
import type { Transport } from '../api/http/transport.ts';
import { parseJson, stringifyJson } from '../domain/json.ts';

const recordSeparator = '\x1e';

/** The stock protocol rounds ids above 2^53. */
class ExactJsonProtocol extends JsonHubProtocol {
  override parseMessages(input: string): HubMessage[] {
    return input
      .split(recordSeparator)
      .filter(Boolean)
      .map((message) => parseJson(message) as HubMessage);
  }

  override writeMessage(message: HubMessage): string {
    return stringifyJson(message) + recordSeparator;
  }
}

function sameOrigin(target: string, hub: URL): URL {
  const url = new URL(target);
  if (url.origin.replace(/^ws/, 'http') !== hub.origin) throw new Error(`The hub redirects to ${url.origin}`);
  return url;
}

class NegotiationClient extends HttpClient {
  constructor(
    private readonly transport: Transport,
    private readonly hub: URL,
  ) {
    super();
  }

  async send({ method = 'POST', url = '', headers = {} }: HttpRequest): Promise<HttpResponse> {
    const { status, bytes } = await this.transport.send({ method, url: sameOrigin(url, this.hub), headers });
    if (status !== 200) throw new HttpError(`HTTP ${status}`, status);
    return new HttpResponse(status, 'OK', bytes.toString());
  }
}

export function buildConnection(hub: URL, accessToken: string, transport: Transport, silenceMs: number): HubConnection {
  class SignedSocket extends undici.WebSocket {
    constructor(target: string, _protocols: unknown, { headers }: { headers: Record<string, string> }) {
      const url = sameOrigin(target, hub);
      url.searchParams.set('access_token', accessToken);
      super(url, { headers, dispatcher: transport.dispatcher });
    }
  }
  const options = {
    transport: HttpTransportType.WebSockets,
    accessTokenFactory: () => accessToken,
    httpClient: new NegotiationClient(transport, hub),
    WebSocket: SignedSocket,
  } as IHttpConnectionOptions;

  return new HubConnectionBuilder()
    .withUrl(hub.href, options)
    .withHubProtocol(new ExactJsonProtocol())
    .withServerTimeout(silenceMs)
    .configureLogging(LogLevel.None)
    .build();
}
