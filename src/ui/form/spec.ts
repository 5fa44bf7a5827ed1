import { joined, type Phrase, t } from '../../text/phrase.ts';
import { richLines } from '../../text/rich.ts';
import type { Piece } from '../Line.tsx';

export type Draft = Readonly<Record<string, string>>;

/** What image and rich-text inputs need from outside. */
interface Files {
  complete(typed: string): { text: string; candidates: string[] };
  /** The `src` for a local image; throws if it is none. */
  imageSource(typed: string): string;
  /** The server's image that this text stands for, if any. */
  stored(text: string): { path: string; link: string; save(): Promise<string> } | undefined;
  explain(error: unknown): Phrase;
}

export interface InputSpec {
  name: string;
  /** Starting text that typing replaces. */
  suggested?: string | undefined;
  label: Phrase;
  kind: 'text' | 'secret' | 'choice' | 'multi' | 'range' | 'switch' | 'lines' | 'file' | 'image' | 'rich';
  hint?: Phrase | undefined;
  unit?: Phrase | undefined;
  section?: Phrase | undefined;
  row?: Phrase | undefined;
  when?(draft: Draft): boolean;
  preview?(text: string): Phrase[];
  step?(text: string, direction: 1 | -1): string;
  options?: readonly { name: string; label: Phrase }[] | undefined;
  recent?: readonly string[] | undefined;
  files?: Files;
}

export interface InputProps {
  spec: InputSpec;
  value: string;
  onChange(value: string): void;
}

export const toggled = (value: string): string => (value === 'on' ? 'off' : 'on');

/** What a dialog shows under its fields for this one. */
export const linesBelow = ({ preview, recent = [] }: InputSpec, value: string): Phrase[] => [
  ...(preview?.(value) ?? []),
  ...(recent.length > 0 ? [t('最近用过的（↑ ↓ 选用）：', 'Recent (↑ ↓ to choose):')] : []),
  ...recent.map((text) => `${text === value ? '▸' : ' '} ${text}`),
];

const longestGlance = 2000;

/** A value on one line, while nobody is typing in it. */
export function valuePieces(spec: InputSpec, value: string): Piece[] {
  const { kind, options, unit, hint } = spec;
  const label = options?.find(({ name }) => name === value)?.label;
  if (kind === 'switch' && label)
    return [{ text: joined([value === 'on' ? '●' : '○', label]), tone: value === 'on' ? 'good' : 'muted' }];
  if (kind === 'choice' && label) return [label];
  if (!value)
    return [{ text: (kind !== 'rich' && hint) || (kind === 'multi' ? t('全部', 'all') : '—'), tone: 'muted' }];
  if (kind === 'secret') return ['*'.repeat(value.length)];
  if (kind === 'multi')
    return (options ?? []).flatMap(({ name, label }) => (value.split(',').includes(name) ? [label, ' '] : []));
  if (kind === 'rich') return richLines(value.slice(0, longestGlance)).flatMap((line) => [...line, ' ']);
  const image = kind === 'image' && spec.files?.stored(value);
  if (image) return [{ text: image.path, tone: 'info', link: image.link }];
  return [
    value.slice(0, longestGlance).replaceAll('\n', '↵'),
    unit && { text: joined([' ', unit], ''), tone: 'muted' },
  ];
}
