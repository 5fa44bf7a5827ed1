// A workbook, compressed as it is made.
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { dayMs, wallTime } from '../../domain/time.ts';
import { cleanLines } from '../../text/clean.ts';
import { t } from '../../text/phrase.ts';
import { widthOf } from '../../text/width.ts';
import { WholeDay } from './formats.ts';

/** A sheet has 2^20 rows, and the header takes one. */
const mostRows = 2 ** 20 - 1;
const longestText = 32_767;
/** Excel rounds a number with more digits than this. */
const exactDigits = 15;
const unixEpochAsSerial = 25_569;

export function checkSheetLength(rows: number): void {
  if (rows <= mostRows) return;
  throw new InputError(
    t(
      `xlsx 最多 ${mostRows} 条，这里有 ${rows} 条；请缩小范围或改用 CSV`,
      `An xlsx sheet holds ${mostRows} rows and there are ${rows}; narrow the filter or use CSV`,
    ),
  );
}

const prolog = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const schemas = 'http://schemas.openxmlformats.org';
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const relation = `${schemas}/officeDocument/2006/relationships`;

const relationships = (...targets: [type: string, path: string][]) =>
  `<Relationships xmlns="${schemas}/package/2006/relationships">${targets
    .map(([type, path], index) => `<Relationship Id="rId${index + 1}" Type="${relation}/${type}" Target="${path}"/>`)
    .join('')}</Relationships>`;

const contentType = (path: string, kind: string) =>
  `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;

const sheetPath = (index: number) => `worksheets/sheet${index + 1}.xml`;

/** Positions in `cellXfs`. */
const style = { text: 1, money: 2, time: 3, header: 4, day: 5 };

const fixedParts = (names: readonly string[]) => ({
  '[Content_Types].xml': `<Types xmlns="${schemas}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${contentType('workbook.xml', 'sheet.main')}${contentType('styles.xml', 'styles')}
${names.map((_, at) => contentType(sheetPath(at), 'worksheet')).join('')}</Types>`,
  '_rels/.rels': relationships(['officeDocument', 'xl/workbook.xml']),
  'xl/_rels/workbook.xml.rels': relationships(...names.map((_, at): [string, string] => ['worksheet', sheetPath(at)]), [
    'styles',
    'styles.xml',
  ]),
  'xl/workbook.xml': `<workbook ${main} xmlns:r="${relation}">
<sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`).join('')}</sheets></workbook>`,
  'xl/styles.xml': `<styleSheet ${main}>
<numFmts count="2"><numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd"/><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="6"><xf numFmtId="0"/><xf numFmtId="49" applyNumberFormat="1"/><xf numFmtId="4" applyNumberFormat="1"/>
<xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="0" fontId="1" applyFont="1"/>
<xf numFmtId="165" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
});

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', _: '_x005F_' };

/** Excel reads `_x0041_` as an escape, so the underscore that starts one is escaped too. */
const escaped = (text: string) =>
  cleanLines(text.slice(0, longestText)).replace(
    /[&<>\ufffe\uffff]|_(?=x[\da-f]{4}_)/gi,
    (character) => entities[character] ?? '',
  );

/** An inline string is never run as a formula, nor read as a number. */
const textCell = (at: string, text: string, look = style.text) =>
  `<c r="${at}" s="${look}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;

function cell(at: string, value: unknown): string {
  if (value == null || value === '') return '';
  if (value instanceof Money) {
    const isExact = value.text.replace(/\D/g, '').length <= exactDigits;
    return isExact ? `<c r="${at}" s="${style.money}"><v>${value.text}</v></c>` : textCell(at, value.plain());
  }
  if (value instanceof Date) {
    const serial = Date.parse(`${wallTime(value)}Z`) / dayMs + unixEpochAsSerial;
    return `<c r="${at}" s="${style.time}"><v>${serial}</v></c>`;
  }
  if (value instanceof WholeDay)
    return `<c r="${at}" s="${style.day}"><v>${Date.parse(value.day) / dayMs + unixEpochAsSerial}</v></c>`;
  if (typeof value === 'boolean') return `<c r="${at}" t="b"><v>${Number(value)}</v></c>`;
  return Number.isFinite(value) ? `<c r="${at}"><v>${value}</v></c>` : textCell(at, String(value));
}

const columnName = (index: number): string =>
  (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

function roomFor(value: unknown): number {
  if (value instanceof Date) return 19;
  return value instanceof Money ? Math.max(12, value.format().length) : widthOf(String(value ?? '').slice(0, 40));
}

/** The header stays in sight, and the columns are as wide as the first rows need. */
function sheetStart(header: readonly string[], firstRows: readonly (readonly unknown[])[]): string {
  const widths = header.map((title, index) => {
    const width = firstRows.reduce((most, row) => Math.max(most, roomFor(row[index])), widthOf(title)) + 2;
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  const titles = header.map((title, index) => textCell(`${columnName(index)}1`, title, style.header));
  return `${prolog}<worksheet ${main}><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join('')}</cols><sheetData><row r="1">${titles.join('')}</row>`;
}

interface Sheet {
  /** Our own wording: up to 31 characters, and none that Excel or XML keeps for itself. */
  name?: string;
  header: readonly string[];
  pages: AsyncIterable<readonly (readonly unknown[])[]>;
}

export async function* encodeXlsx(sheets: readonly Sheet[]): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const addPart = (path: string) => {
    const part = new ZipDeflate(path, { level: 3 });
    zip.add(part);
    return (text: string, isLast = false) => part.push(strToU8(text), isLast);
  };
  for (const [path, xml] of Object.entries(fixedParts(sheets.map(({ name = 'Sheet1' }) => name))))
    addPart(path)(prolog + xml, true);

  for (const [at, { header, pages }] of sheets.entries()) {
    const write = addPart(`xl/${sheetPath(at)}`);
    const names = header.map((_, index) => columnName(index));
    let count = 0;
    for await (const rows of pages) {
      if (rows.length === 0) continue;
      checkSheetLength(count + rows.length);
      if (count === 0) write(sheetStart(header, rows));
      const lines = rows.map((row) => {
        const number = ++count + 1;
        return `<row r="${number}">${row.map((value, index) => cell(`${names[index]}${number}`, value)).join('')}</row>`;
      });
      write(lines.join(''));
      yield* ready.splice(0);
    }
    write(`${count === 0 ? sheetStart(header, []) : ''}</sheetData></worksheet>`, true);
  }
  zip.end();
  yield* ready;
}
