import { Unzip, UnzipInflate } from 'fflate';
import readXlsx from 'read-excel-file/universal';
import { ExpectedError, explain, InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { labelled, t } from '../../text/phrase.ts';
import type { Sheet } from './sheet.ts';
import { maxBytes, tooLarge } from './source.ts';

const stepBytes = 4096;

/** Unpacks a little at a time and counts, since the sizes that a zip declares may be false. */
function checkUnpackedSize(bytes: Buffer): void {
  let size = 0;
  const unzip = new Unzip((file) => {
    file.ondata = (_error, data) => {
      size += data?.length ?? 0;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += stepBytes) {
    unzip.push(bytes.subarray(start, start + stepBytes), start + stepBytes >= bytes.length);
    if (size > maxBytes) throw tooLarge(true);
  }
}

/** A spreadsheet keeps 15 digits. What lies past them is float noise in an amount, and lost digits in an id. */
function numberText(stored: string): string {
  const value = Number(stored);
  return Math.abs(value) >= 1e15 ? value.toExponential() : Money.of(value.toPrecision(15)).text;
}

export async function xlsxSheets(bytes: Buffer): Promise<Sheet[]> {
  try {
    checkUnpackedSize(bytes);
    const sheets = await readXlsx(new Uint8Array(bytes).buffer, { parseNumber: numberText });
    return sheets.map(({ data }) => ({
      typed: true,
      rows: data.map((cells, index) => ({
        line: index + 1,
        cells: cells.map((cell) => (cell instanceof Date ? cell.toISOString() : String(cell ?? ''))),
      })),
    }));
  } catch (error) {
    throw error instanceof ExpectedError
      ? error
      : new InputError(labelled(t('无法读取 xlsx', 'The xlsx file cannot be read'), explain(error)));
  }
}
