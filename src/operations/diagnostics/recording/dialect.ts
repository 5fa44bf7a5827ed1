// The dialect settings that a recording proves.
import type { KnownCall } from '../../../api/diagnostics/catalogue/index.ts';
import type { Client } from '../../../api/http/client.ts';
import * as wire from '../../../api/http/wire.ts';
import type { SettingKey } from '../../../state/settings.ts';
import { type Diagnosis, proved } from '../doctor/finding.ts';
import type { Exchange } from './har.ts';

const flagOf = (value: unknown) => wire.parseWire(wire.ifReadable(wire.flag), value, '');

/** What stands before these ends of a path. */
const prefixesOf = (exchanges: readonly Exchange[], ends: readonly string[]) =>
  exchanges.flatMap(({ path }) => {
    const end = ends.find((each) => path.toLowerCase().endsWith(`/${each.toLowerCase()}`));
    return end ? path.slice(0, -end.length) : [];
  });

function* topUpValues(exchanges: readonly Exchange[]): Generator<boolean> {
  for (const { path, reply } of exchanges) {
    const asked = flagOf(/^\/api\/pay\/list\/(\w+)/i.exec(path)?.[1]);
    if (asked === null) continue;
    const [row] = [wire.fieldOf(reply?.data, 'data')].flat();
    const isTopUp = flagOf(wire.fieldOf(row, 'inOrOut'));
    if (isTopUp !== null) yield asked === isTopUp;
  }
}

/** Each `ctype` that was sent between two readings of the cards, with the one switch that had moved by the second. */
function* switchTypes(exchanges: readonly Exchange[]): Generator<[string, string]> {
  let cards: unknown[] = [];
  let sent: string[][] = [];
  for (const { path, reply } of exchanges) {
    const toggle = /\/updateing-state\/(\d{1,2})\/(\d+)$/i.exec(path);
    if (toggle) sent.push(toggle.slice(1));
    if (!/^\/api\/home\/data$/i.test(path) || !reply) continue;
    const [before, [[ctype, lottery] = [], another]] = [cards, sent];
    [cards, sent] = [[wire.fieldOf(reply.data, 'data') ?? reply.data].flat(), []];
    const [was, is] = [before, cards].map((rows) =>
      rows.find((row) => String(wire.fieldOf(row, 'lotteryId')) === lottery),
    );
    const moved = ['mute', 'ban'].filter(
      (name) => !flagOf(wire.fieldOf(was, `${name}State`)) !== !flagOf(wire.fieldOf(is, `${name}State`)),
    );
    if (ctype && !another && was && is && moved.length === 1) yield [moved[0] as string, ctype];
  }
}

export function settingsIn(
  { dialect }: Client,
  entries: readonly KnownCall[],
  exchanges: readonly Exchange[],
): Diagnosis[] {
  const legacyPaths = entries.filter(({ path }) => /^[A-Z]/.test(path)).map(({ path }) => path);
  const switches = [...switchTypes(exchanges)];
  const typesOf = (wanted: string) => switches.flatMap(([name, ctype]) => (name === wanted ? ctype : []));
  const seen: [SettingKey, unknown, unknown[]][] = [
    ['legacy-prefix', dialect.legacyPrefix, prefixesOf(exchanges, legacyPaths)],
    ['robot-settings-prefix', dialect.robotSettingsPrefix, prefixesOf(exchanges, ['updateing-robot-set'])],
    ['top-up-inorout', dialect.topUpInOrOut, [...topUpValues(exchanges)]],
    ['mute-ctype', dialect.muteType, typesOf('mute')],
    ['ban-ctype', dialect.banType, typesOf('ban')],
  ];
  return seen.flatMap(([key, assumed, values]) => (new Set(values).size === 1 ? proved(key, assumed, values[0]) : []));
}
