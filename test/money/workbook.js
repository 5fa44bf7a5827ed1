import { CFB, utils, write } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';

const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const formats = { 0: 1, '#,##0.00': 2, struck: 3, chineseDate: 4, chineseTime: 5 };
const styles = `<styleSheet ${main}><fonts><font/><font><strike/></font></fonts><cellXfs><xf numFmtId="0"/><xf numFmtId="1"/><xf numFmtId="4"/><xf numFmtId="0" fontId="1"/><xf numFmtId="31"/><xf numFmtId="33"/></cellXfs></styleSheet>`;

/** Without a reference, as some programs write them. */
function cellXml(value) {
  if (typeof value === 'string') return `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  if (value.formula) return `<c><f>${value.formula}</f><v/></c>`;
  if (value.error) return `<c t="e"><v>${value.error}</v></c>`;
  return `<c s="${formats[value.format] ?? 0}"><v>${value.number ?? value}</v></c>`;
}

function sheetXml(rows, { hiddenColumn, stray } = {}) {
  const columns = hiddenColumn
    ? `<cols><col min="${hiddenColumn}" max="${hiddenColumn}" width="9" hidden="1"/></cols>`
    : '';
  const lines = rows.map(
    (row, index) =>
      `<row r="${index + 1}"${row.hidden ? ' hidden="1"' : ''}>${(row.cells ?? row).map(cellXml).join('')}</row>`,
  );
  if (stray) lines.push(`<row r="${stray.replace(/\D/g, '')}"><c r="${stray}"><v>1</v></c></row>`);
  return `<worksheet ${main}>${columns}<sheetData>${lines.join('')}</sheetData></worksheet>`;
}

/** Written by the library, in any of its formats. */
export const savedAs = (bookType, rows, Workbook) =>
  write({ ...utils.book_new(utils.aoa_to_sheet(rows)), Workbook }, { type: 'buffer', bookType });

/** An old binary workbook whose one font is struck through. */
export function struckOldWorkbook(rows) {
  const container = CFB.read(savedAs('xls', rows), { type: 'buffer' });
  const stream = CFB.find(container, 'Workbook');
  stream.content = Buffer.from(stream.content);
  let at = 0;
  while (stream.content.readUInt16LE(at) !== 0x31) at += 4 + stream.content.readUInt16LE(at + 2);
  stream.content[at + 6] |= 8;
  return CFB.write(container, { type: 'buffer' });
}

/** A row is its cells, or `{ cells, hidden }`. */
export function workbook(rows, { hiddenSheet, ...more } = {}) {
  const sheets = [sheetXml(rows, more), ...(hiddenSheet ? [sheetXml(hiddenSheet)] : [])];
  const each = (xmlOf) => sheets.map((_, index) => xmlOf(index + 1)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${relations}"><sheets>${each((n) => `<sheet name="s${n}" sheetId="${n}" state="${n > 1 ? 'hidden' : 'visible'}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${relations}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': styles,
    ...Object.fromEntries(sheets.map((xml, index) => [`xl/worksheets/sheet${index + 1}.xml`, xml])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
