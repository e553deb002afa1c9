import { invalidField, Refusal } from '../refusal.ts';
import { unguard } from './csv.ts';
import type { Row } from './grid.ts';
import { headerOf, type Sheet } from './mapping.ts';
import { decimalMarkOf, isRuinedCode, readNumber, type DecimalMark } from './numbers.ts';

const NO_NUMBER = ['-', '–', '—', '--', 'n/a', '#n/a', 'na', 'nan', 'null', 'none'];
const QUOTED_LENGTH = 40;

export interface RowProblem {
  row: number;
  message: string;
}

/** Why one row cannot be used. The rest of the file still can. */
export class RowFault extends Error {}

export function quote(cell: string): string {
  return `"${cell.length > QUOTED_LENGTH ? `${cell.slice(0, QUOTED_LENGTH).toWellFormed()}…` : cell}"`;
}

/** What `read` gives, or why it could not. */
export function attempt<Value>(read: () => Value): Value | RowFault {
  try {
    return read();
  } catch (error) {
    if (error instanceof RowFault) return error;
    throw error;
  }
}

/** A sheet's cells by field. An empty or absent cell is undefined. */
export class Cells {
  readonly #sheet: Sheet;
  readonly #marks: Map<string, DecimalMark>;
  readonly #noNumber: Set<string>;

  /** Refuses a sheet with a column whose decimal mark neither it nor `decimal` settles. */
  constructor(sheet: Sheet, decimal: DecimalMark | undefined) {
    this.#sheet = sheet;
    this.#marks = decimalMarks(sheet, decimal);
    this.#noNumber = new Set([...NO_NUMBER, ...(sheet.layout.noNumber ?? [])]);
  }

  has(field: string): boolean {
    return this.#sheet.columns.has(field);
  }

  #raw({ cells }: Row, field: string): string | undefined {
    const at = this.#sheet.columns.get(field);
    return at === undefined || cells[at] === '' ? undefined : cells[at];
  }

  isFilled(row: Row, field: string): boolean {
    return this.#raw(row, field) !== undefined;
  }

  text(row: Row, field: string): string | undefined {
    const cell = this.#raw(row, field);
    return cell && unguard(cell.includes('\r') ? cell.replaceAll('\r\n', '\n') : cell);
  }

  word(row: Row, field: string): string | undefined {
    return this.#raw(row, field)?.toLowerCase();
  }

  /** A SKU or the like, without the guards that exports add to keep spreadsheets from changing it. */
  code(row: Row, field: string): string | undefined {
    const cell = this.#raw(row, field);
    if (cell === undefined) return undefined;
    if (isRuinedCode(cell)) {
      const advice = 'Export the file again, and format that column as text.';
      throw this.fault(field, `A spreadsheet has turned this into ${cell}. ${advice}`);
    }
    if (!/^['=]/.test(cell)) return cell;
    const code = cell.replace(/^'|^="(.*)"$/, '$1').trim();
    return code === '' ? undefined : code;
  }

  /** Plain decimal text. */
  number(row: Row, field: string): string | undefined {
    const cell = this.#raw(row, field);
    if (cell === undefined) return undefined;
    const mark = this.#sheet.table.numbers.has(cell) ? 'point' : this.#marks.get(field);
    const digits = readNumber(cell, mark ?? 'point');
    if (digits !== null) return digits;
    if (this.#noNumber.has(cell.toLowerCase())) return undefined;
    const fitsOtherMark = readNumber(cell, mark === 'comma' ? 'point' : 'comma') !== null;
    const where = fitsOtherMark ? ` in a column with a decimal ${mark ?? 'point'}` : '';
    throw this.fault(field, `${quote(cell)} is not a number${where}.`);
  }

  wholeNumber(row: Row, field: string): number | undefined {
    const digits = this.number(row, field);
    if (digits === undefined) return undefined;
    if (Number.isInteger(Number(digits))) return Number(digits) + 0;
    throw this.fault(field, `${quote(this.#raw(row, field) ?? '')} is not a whole number.`);
  }

  /** Spare cells mean that a stray delimiter has pushed values under the wrong headers. */
  requireFit({ cells }: Row): void {
    const width = this.#sheet.table.header.length;
    if (cells.length <= width) return;
    const advice = 'Give every column a header, and put quotes around text that holds a separator.';
    throw new RowFault(`The row has ${cells.length} cells but the header has ${width}. ${advice}`);
  }

  fault(field: string, message: string): RowFault {
    return new RowFault(`${headerOf(this.#sheet, field)}: ${message}`);
  }
}

/** A column's own cells decide its mark. Where they cannot, the file's other columns may. */
function decimalMarks(sheet: Sheet, decimal: DecimalMark | undefined): Map<string, DecimalMark> {
  const { table, columns, layout } = sheet;
  const evidence = sheet.fields.flatMap(({ id, type }) => {
    const at = columns.get(id);
    if (at === undefined || type === undefined) return [];
    const texts = table.rows
      .map(({ cells }) => cells[at] ?? '')
      .filter((cell) => !table.numbers.has(cell));
    return [{ id, type, ...decimalMarkOf(texts) }];
  });
  const shown = new Set(evidence.flatMap((found) => (found.kind === 'settled' ? found.mark : [])));
  const fileMark = decimal ?? (shown.size === 1 ? [...shown][0] : undefined);

  function markFor(found: (typeof evidence)[number]): DecimalMark {
    if (found.kind === 'settled') return found.mark;
    if (found.kind === 'either') return fileMark ?? 'point';
    const hasComma = found.example.includes(',');
    // A count has no fraction, so 1,234 can only be a thousand. 5.000 could still be five.
    if (found.type === 'count' && !found.endsInZeros && !decimal)
      return hasComma ? 'point' : 'comma';
    if (decimal) return decimal;
    if (fileMark) {
      const meant = readNumber(found.example, fileMark) ?? '';
      const column = headerOf(sheet, found.id);
      sheet.warnings.push(
        `In the column "${column}", ${found.example} is read as ${meant}, because other columns have a decimal ${fileMark}.`,
      );
      return fileMark;
    }
    // The programs with a known layout write a decimal point, and no thousands point.
    if (layout.signature.length > 0 && !hasComma) return 'point';
    throw decimalQuestion(headerOf(sheet, found.id), found.example);
  }
  return new Map(evidence.map((found) => [found.id, markFor(found)]));
}

function decimalQuestion(header: string, example: string): Refusal {
  const doubt = `In the column "${header}", ${example} could be thousands or decimals.`;
  return invalidField('decimal', `${doubt} Say whether the decimal mark is a point or a comma.`);
}
