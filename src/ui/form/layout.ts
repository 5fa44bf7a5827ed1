import { useState } from 'react';
import { type Phrase, zh } from '../../text/phrase.ts';
import { clamp, indexOrFirst } from '../movement.ts';
import type { Draft, InputSpec } from './spec.ts';

export const samePhrase = (one: Phrase = '', other: Phrase = ''): boolean => zh(one) === zh(other);

/** The fields by line: one to a line, or all of a table's row. */
export function linesOf(fields: readonly InputSpec[]): InputSpec[][] {
  const lines: InputSpec[][] = [];
  for (const spec of fields) {
    const last = lines.at(-1);
    if (spec.row && last && samePhrase(last[0]?.row, spec.row) && samePhrase(last[0]?.section, spec.section))
      last.push(spec);
    else lines.push([spec]);
  }
  return lines;
}

const widestCell = 20;
const narrowestCell = 8;
const sum = (widths: readonly number[]) => widths.reduce((total, width) => total + width, 0);

/**
 * The widths of a table's columns: even, but never less than a column's values need. When those cannot all fit, the
 * columns farthest from the focus get 0, since a value is shown whole or not at all.
 */
export function cellWidths(needs: readonly number[], room: number, focus: number): number[] {
  const atLeast = (least: number) => needs.map((need) => Math.min(room, Math.max(need, least)));
  let even = widestCell;
  while (even > narrowestCell && sum(atLeast(even)) > room) even--;
  const widths = atLeast(even);
  const farthestFirst = [...widths.keys()].sort((a, b) => Math.abs(b - focus) - Math.abs(a - focus));
  for (const index of farthestFirst) if (sum(widths) > room) widths[index] = 0;
  return widths;
}

/** Which fields are on show, and the focus among them. A field with an error is always on show. */
export function useFieldFocus(
  fields: readonly InputSpec[],
  draft: Draft,
  errors: Readonly<Record<string, Phrase>> = {},
  initial = 0,
) {
  const [focusName, setFocusName] = useState(fields[initial]?.name);
  const shown = fields.filter(({ name, when }) => errors[name] || (when?.(draft) ?? true));
  const index = indexOrFirst(shown, ({ name }) => name === focusName);
  const focused = shown[index];
  const lines = linesOf(shown);
  const line = lines.findIndex((specs) => specs.some((spec) => spec === focused));
  const column = lines[line]?.indexOf(focused as InputSpec) ?? 0;
  const focusOn = (spec: InputSpec | undefined) => void (spec && setFocusName(spec.name));
  const toLine = (target: number, wanted = column) => {
    const specs = lines[target] ?? [];
    focusOn(specs[clamp(wanted, 0, specs.length - 1)]);
  };
  return {
    shown,
    focused,
    lines,
    line,
    column,
    focusOn,
    toLine,
    step: (by: number) => focusOn(shown.at((index + by) % shown.length)),
    stepLine: (by: number) => toLine((line + by + lines.length) % lines.length),
  };
}
