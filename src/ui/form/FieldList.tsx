import { Box } from 'ink';
import { useRef } from 'react';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import { useRoom, useSay, WithRoom } from '../context.tsx';
import { Line, type Piece, widthOfPieces, wrapped } from '../Line.tsx';
import { indexOrFirst } from '../movement.ts';
import { Area } from '../Panel.tsx';
import { inputs } from './Inputs.tsx';
import { cellWidths, linesOf, samePhrase } from './layout.ts';
import { type Draft, type InputSpec, valuePieces } from './spec.ts';

interface FieldListProps {
  fields: readonly InputSpec[];
  draft: Draft;
  /** What is stored. With it, changed fields are marked, and a last line gives the limits and the old value. */
  original?: Draft | undefined;
  errors?: Readonly<Record<string, Phrase>> | undefined;
  focused: InputSpec | undefined;
  /** The focused field takes keys. */
  typing: boolean;
  onChange(name: string, value: string): void;
}

const textAreaRows = 4;
const narrowestInput = 22;

const columnTitle = ({ label, unit }: InputSpec) => (unit === '%' ? joined([label, unit], '') : label);
const cellPieces = (spec: InputSpec, value: string) =>
  valuePieces(spec.row ? { ...spec, unit: undefined, hint: undefined } : spec, value);

/** A table's cell is narrow, so its value is given whole here. */
function aboutField(spec: InputSpec, labelIsCut: boolean, value: string, stored = ''): Piece[] {
  const { row, label, unit, hint, kind } = spec;
  const bare = { ...spec, hint: undefined };
  const was = value !== stored && kind !== 'secret' ? [t('  原值 ', '  was '), ...valuePieces(bare, stored)] : [];
  if (!row && !hint && !labelIsCut && was.length === 0) return [];
  return [
    { text: joined([row, label, !row && unit && joined(['(', unit, ')'], '')]), tone: 'muted' },
    ...(row ? [' ', ...valuePieces(bare, value)] : []),
    ...was,
    hint && { text: joined(['  ·', hint]), tone: 'muted' },
  ];
}

/** Fields under their headings, scrolled to the focus. The heading and column titles of the top line stay in sight. */
export function FieldList({ fields, draft, original, errors = {}, focused, typing, onChange }: FieldListProps) {
  const say = useSay();
  const { width, height } = useRoom();
  const lines = linesOf(fields);
  const labelsWidth = (specs: readonly InputSpec[]) =>
    Math.max(0, ...specs.map(({ row, label }) => widthOfPieces([row ?? label], say))) + 4;
  const labelWidth = Math.min(labelsWidth(fields.filter(({ row }) => !row)), width - narrowestInput);
  const rowLabelWidth = Math.min(labelsWidth(fields.filter(({ row }) => row)), Math.floor(width / 3));

  const blockAt = (index: number, atTop: boolean) => {
    const specs = lines[index] ?? [];
    const [spec] = specs;
    const above = atTop ? undefined : lines[index - 1];
    const heading = samePhrase(spec?.section, above?.[0]?.section) ? undefined : spec?.section;
    const titled =
      Boolean(spec?.row) &&
      (Boolean(heading) || !above?.[0]?.row || !samePhrase(above[0].label, spec?.label) || above.length < specs.length);
    const indent = spec?.row ? rowLabelWidth : labelWidth;
    const problems = specs.flatMap(({ name, row, label }) => {
      const text = errors[name];
      return text
        ? wrapped({ text: row ? labelled(label, text) : text, tone: 'bad' }, say, width - indent).slice(0, 2)
        : [];
    });
    const inputRows = typing && spec === focused && spec?.kind === 'lines' ? textAreaRows : 1;
    const rows = Number(Boolean(heading)) + Number(titled) + inputRows + problems.length;
    return { specs, heading, titled, indent, problems, inputRows, rows };
  };
  const blocksFrom = (first: number) => {
    const blocks = [];
    let room = height - (original ? 1 : 0);
    for (let index = first; index < lines.length; index++) {
      const block = blockAt(index, index === first);
      room -= block.rows;
      if (room < 0 && index > first) break;
      blocks.push(block);
    }
    return blocks;
  };
  const focusLine = indexOrFirst(lines, (specs) => specs.some((spec) => spec === focused));
  const first = useRef(0);
  first.current = Math.max(Math.min(first.current, focusLine), focusLine - height);
  while (first.current < focusLine && first.current + blocksFrom(first.current).length <= focusLine) first.current++;
  while (first.current > 0 && first.current - 1 + blocksFrom(first.current - 1).length >= lines.length) first.current--;

  const tableCells = ({ label, section }: InputSpec, room: number) => {
    const table = lines.filter(
      ([other]) => other?.row && samePhrase(other.label, label) && samePhrase(other.section, section),
    );
    const needs: number[] = [];
    for (const specs of table) {
      specs.forEach((spec, index) => {
        const caret = typing && spec === focused ? 1 : 0;
        const need = widthOfPieces(cellPieces(spec, draft[spec.name] ?? ''), say) + caret + 2;
        needs[index] = Math.max(needs[index] ?? 0, need);
      });
    }
    return cellWidths(needs, room, Math.max(0, ...table.map((specs) => specs.indexOf(focused as InputSpec))));
  };
  const cell = (spec: InputSpec, cellWidth: number, rows: number) => {
    const Input = inputs[spec.kind];
    const value = draft[spec.name] ?? '';
    const changed = original !== undefined && value !== (original[spec.name] ?? '');
    return (
      <Box key={spec.name} flexShrink={0}>
        <Area width={2} height={1}>
          <Line pieces={[spec.row && spec === focused ? '▸' : ' ', changed && { text: '*', tone: 'warn' }]} />
        </Area>
        <Area width={cellWidth - 2} height={rows}>
          {spec === focused && typing ? (
            <Input spec={spec} value={value} onChange={(text) => onChange(spec.name, text)} />
          ) : (
            <Line pieces={cellPieces(spec, value)} tone={spec === focused && original ? 'selected' : undefined} />
          )}
        </Area>
      </Box>
    );
  };
  return (
    <>
      {blocksFrom(first.current).map(({ specs, heading, titled, indent, problems, inputRows }) => {
        const [spec] = specs as [InputSpec];
        const cells = spec.row ? tableCells(spec, width - indent + 2) : [width - indent + 2];
        const hasFocus = specs.some((other) => other === focused);
        return (
          <Box key={spec.name} flexDirection="column" flexShrink={0}>
            {heading && (
              <Line
                pieces={[
                  { text: '── ', tone: 'muted' },
                  { text: heading, tone: 'strong' },
                ]}
              />
            )}
            {titled && (
              <Box paddingLeft={indent} flexShrink={0}>
                {specs.map(
                  (one, index) =>
                    Boolean(cells[index]) && (
                      <Box key={one.name} flexShrink={0} marginRight={index < cells.length - 1 ? 1 : 0}>
                        <Area width={(cells[index] ?? 0) - (index < cells.length - 1 ? 1 : 2)} height={1}>
                          <Line pieces={[{ text: columnTitle(one), tone: 'muted' }]} />
                        </Area>
                      </Box>
                    ),
                )}
              </Box>
            )}
            <Box flexShrink={0}>
              <Area width={indent - 2} height={1}>
                <Line
                  pieces={[
                    hasFocus && !spec.row ? '▸ ' : '  ',
                    {
                      text: spec.row ?? spec.label,
                      tone: problems.length > 0 ? 'bad' : hasFocus ? 'accent' : undefined,
                    },
                  ]}
                />
              </Area>
              {specs.map((one, index) => Boolean(cells[index]) && cell(one, cells[index] ?? 0, inputRows))}
            </Box>
            <Box paddingLeft={indent} flexDirection="column" flexShrink={0}>
              <WithRoom width={width - indent}>
                {problems.map((pieces, index) => (
                  <Line key={index} pieces={pieces} />
                ))}
              </WithRoom>
            </Box>
          </Box>
        );
      })}
      {original && focused && (
        <>
          <Box flexGrow={1} />
          <Line
            pieces={aboutField(
              focused,
              labelsWidth([focused]) > labelWidth,
              draft[focused.name] ?? '',
              original[focused.name],
            )}
          />
        </>
      )}
    </>
  );
}
