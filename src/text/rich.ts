// Rich text is HTML. It is parsed only to be shown, or to find a place in it; the source is never written anew.
import { type DefaultTreeAdapterTypes as Html, parseFragment } from 'parse5';
import { clean } from './clean.ts';
import type { Tone } from './tone.ts';
import { graphemes, graphemeWidth } from './width.ts';

export const fonts = ['SimSun', 'SimHei', 'Microsoft-YaHei', 'KaiTi', 'FangSong', 'Arial', 'Times-New-Roman'];
export const fontSizes = [16, 18, 20, 22, 24, 26, 28, 30];

export interface Styled {
  text: string;
  tone?: Tone | undefined;
  link?: string;
}

const blocks = /^(p|div|h[1-6]|li|ul|ol|blockquote|pre|tr|table|hr)$/;
const unseen = /^(script|style|template|title)$/;
const deepest = 200;

const attribute = ({ attrs }: Html.Element, wanted: string) => attrs.find(({ name }) => name === wanted)?.value ?? '';
const webLink = (address: string) => (/^https?:\/\//i.test(address) ? { link: address } : {});

function toneOf(element: Html.Element): Tone | undefined {
  if (/^(b|strong|h[1-6]|th)$/.test(element.tagName)) return 'strong';
  if (/^(s|del|strike)$/.test(element.tagName)) return 'muted';
  if (element.tagName === 'a') return 'info';
  return /^(i|em|u)$/.test(element.tagName) || /color\s*:/.test(attribute(element, 'style')) ? 'accent' : undefined;
}

/** The paragraphs as styled runs. A terminal has one font, so with `notes` fonts and sizes are named instead. */
export function richLines(html: string, { notes = false } = {}): Styled[][] {
  const lines: Styled[][] = [[]];
  const add = (styled: Styled) => lines.at(-1)?.push(styled);
  const endLine = () => lines.at(-1)?.length && lines.push([]);
  const visit = (node: Html.ChildNode, style: Omit<Styled, 'text'>, depth: number) => {
    if ('value' in node) {
      const text = node.value.replace(/[ \t\r\n]+/g, ' ').replaceAll('\u00a0', ' ');
      if (text.trim() || lines.at(-1)?.length) add({ ...style, text: lines.at(-1)?.length ? text : text.trimStart() });
    }
    if (!('tagName' in node) || unseen.test(node.tagName) || depth > deepest) return;
    const tag = node.tagName;
    if (blocks.test(tag)) endLine();
    if (tag === 'br') lines.push([]);
    if (tag === 'li') add({ text: '· ' });
    if (tag === 'img') {
      const source = attribute(node, 'src');
      add({
        text: `[img ${source.startsWith('data:') ? 'data' : source.split('/').at(-1)}]`,
        tone: 'info',
        ...webLink(source),
      });
    }
    const typeface = attribute(node, 'style').match(/(?<=font-(?:size|family)\s*:)[^;]+/g);
    if (notes && typeface) add({ text: `[${typeface.map((part) => part.trim()).join(' ')}]`, tone: 'muted' });
    const inner = { ...style, tone: toneOf(node) ?? style.tone, ...webLink(attribute(node, 'href')) };
    for (const child of node.childNodes) visit(child, inner, depth + 1);
    if (/^t[dh]$/.test(tag)) add({ text: '  ' });
    if (blocks.test(tag)) endLine();
  };
  for (const node of parseFragment(html).childNodes) visit(node, {}, 0);
  return lines.at(-1)?.length ? lines : lines.slice(0, -1);
}

export function wrapStyled(line: readonly Styled[], width: number): Styled[][] {
  const lines: Styled[][] = [[]];
  let used = 0;
  for (const styled of line) {
    let piece: Styled | undefined;
    for (const grapheme of graphemes(clean(styled.text))) {
      const size = graphemeWidth(grapheme);
      if (used + size > width) {
        lines.push([]);
        [used, piece] = [0, undefined];
      }
      if (!piece) {
        piece = { ...styled, text: '' };
        lines.at(-1)?.push(piece);
      }
      piece.text += grapheme;
      used += size;
    }
  }
  return lines;
}

function textNodes(nodes: readonly Html.ChildNode[], depth = 0): Html.TextNode[] {
  return nodes.flatMap((node) => {
    if ('value' in node) return node.value.trim() ? [node] : [];
    return 'childNodes' in node && depth < deepest ? textNodes(node.childNodes, depth + 1) : [];
  });
}

export type Styling = 'bold' | { property: 'font-family' | 'font-size'; value: string };

/** Styles the stretch of text at the caret, or the last one before it. Every other byte stays. */
export function restyled(html: string, caret: number, styling: Styling): { text: string; caret: number } {
  const nodes = textNodes(parseFragment(html, { sourceCodeLocationInfo: true }).childNodes);
  const node = nodes.findLast(({ sourceCodeLocation: at }) => at && at.startOffset <= caret) ?? nodes[0];
  const { startOffset = caret, endOffset = caret } = node?.sourceCodeLocation ?? {};
  let [before, inner, after] = [html.slice(0, startOffset), html.slice(startOffset, endOffset), html.slice(endOffset)];
  if (styling === 'bold') {
    const isBold = before.endsWith('<strong>') && after.startsWith('</strong>');
    before = isBold ? before.slice(0, -'<strong>'.length) : `${before}<strong>`;
    after = isBold ? after.slice('</strong>'.length) : `</strong>${after}`;
  } else {
    const { property, value } = styling;
    const own = after.startsWith('</span>') ? /<span style="([^"<>]*)">$/.exec(before) : null;
    const kept = (own?.[1] ?? '')
      .split(';')
      .map((rule) => rule.trim())
      .filter((rule) => rule && !rule.startsWith(property));
    before = `${before.slice(0, own?.index)}<span style="${[...kept, `${property}: ${value}`].join('; ')};">`;
    if (!own) after = `</span>${after}`;
  }
  return { text: before + inner + after, caret: before.length + inner.length };
}
