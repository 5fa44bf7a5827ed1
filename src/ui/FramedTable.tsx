import { Text } from 'ink';
import * as inkTable from 'ink-table';
import type { ReactNode } from 'react';
import { clean } from '../text/clean.ts';
import type { Phrase } from '../text/phrase.ts';
import { widthOf } from '../text/width.ts';
import { useSay } from './context.tsx';

const Table = inkTable.default;

const firstStandIn = 0xe000;

/**
 * A small framed table, `2 × rows + 3` lines tall. ink-table measures with `.length`, so it is given stand-ins of the
 * right width, which the cells swap back.
 */
export function FramedTable({ titles, rows }: { titles: readonly Phrase[]; rows: readonly (readonly Phrase[])[] }) {
  const say = useSay();
  const texts: string[] = [];
  const standIn = (phrase: Phrase) => {
    const text = clean(say(phrase)) || ' ';
    return String.fromCharCode(firstStandIn + texts.push(text) - 1).repeat(widthOf(text));
  };
  const restored = (children: ReactNode) =>
    String(children).replace(/[\ue000-\uf8ff]+/, (standIn) => texts[standIn.charCodeAt(0) - firstStandIn] ?? '');
  const columns = titles.map(standIn);
  const data = rows.map((row) =>
    Object.fromEntries(columns.map((column, index) => [column, standIn(row[index] ?? '')])),
  );
  return (
    <Table
      data={data}
      columns={columns}
      header={({ children }) => <Text bold>{restored(children)}</Text>}
      cell={({ children }) => <Text>{restored(children)}</Text>}
      skeleton={({ children }) => <Text dimColor>{children}</Text>}
    />
  );
}
