import { Decimal } from 'decimal.js';

export type DecimalMark = 'point' | 'comma';

const CURRENCY = new RegExp(
  `(?:\\b(?:US|CA|AU|NZ|HK|MX|[ACRS]))? ?\\p{Sc}|${Intl.supportedValuesOf('currency').join('|')}|\\bkr\\b\\.?|zł|Kč`,
  'gu',
);
/** A space or apostrophe between digits is dropped only before a group of three. */
const SPACING = /(?<!\d)\s+|\s+(?![\s\d])|(?<=\d)[\s'’](?=\d{3}(?!\d))|^'/gu;
/** As East Asian keyboards type digits and punctuation. */
const FULL_WIDTH = /[\uFF01-\uFF5E]/g;
const MAX_LENGTH = 60;
const EXPONENT = /^(.+)e([+-]?\d{1,2})$/i;

const PLAIN: Record<DecimalMark, RegExp> = { point: /^\d+(\.\d+)?$/, comma: /^\d+$/ };
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(\d*|-))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*|-))?$/,
};

/** Turns a cell such as `(€ 1.234,50)` into plain decimal text, or null if it is no number. */
export function readNumber(cell: string, mark: DecimalMark): string | null {
  if (cell.length > MAX_LENGTH) return null;
  if (PLAIN[mark].test(cell)) return cell;
  const bare = cell
    .replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'))
    .replace(CURRENCY, '')
    .replace(SPACING, '');
  // A spreadsheet's accounting format writes zero as a currency sign and a dash.
  if (bare === '-' && cell !== '-') return '0';

  const negative = /^\((.*)\)$|^[-−–](.*)$|^(.*\d)-$/.exec(bare);
  const unsigned = negative
    ? (negative[1] ?? negative[2] ?? negative[3] ?? '')
    : bare.replace(/^\+/, '');
  const [, digits = unsigned, exponent] = EXPONENT.exec(unsigned) ?? [];

  const [, whole = '', written = ''] = SPELLINGS[mark].exec(digits) ?? [];
  const fraction = written.replace('-', '');
  if (whole === '' && fraction === '') return null;
  const plain = `${negative ? '-' : ''}${whole.replace(/\D/g, '') || '0'}${fraction && `.${fraction}`}`;
  return exponent === undefined ? plain : new Decimal(`${plain}e${exponent}`).toFixed();
}

/** An id that a program has taken for a number, and written as `1001.0` or `1,001`, as it was before. */
export function plainId(text: string): string {
  if (/^\d{1,3}([,.\s]\d{3})+$/.test(text)) return text.replace(/\D/g, '');
  return text.replace(/^(-?\d+)\.0$/, '$1');
}

/** A long code that a spreadsheet has turned into 1.23E+11, from which nothing brings it back. */
export function isRuinedCode(text: string): boolean {
  return /^\d([.,]\d+)?E\+\d+$/i.test(text);
}

export type MarkEvidence =
  | { kind: 'settled'; mark: DecimalMark }
  /** Both marks read every cell alike. */
  | { kind: 'either' }
  /** `endsInZeros`: every doubtful cell is like 5.000. */
  | { kind: 'ambiguous'; example: string; endsInZeros: boolean };

/** What a column's own cells say about its decimal mark. `1,234` alone says nothing. */
export function decimalMarkOf(cells: Iterable<string>): MarkEvidence {
  const votes = { point: 0, comma: 0 };
  const doubtful: string[] = [];
  for (const cell of cells) {
    if (/^\d+\.\d\d?$/.test(cell)) votes.point += 1;
    else if (/[.,]/.test(cell)) {
      const [asPoint, asComma] = [readNumber(cell, 'point'), readNumber(cell, 'comma')];
      if (asPoint === null) votes.comma += asComma === null ? 0 : 1;
      else if (asComma === null) votes.point += 1;
      else if (asPoint !== asComma) doubtful.push(cell);
    }
  }

  const [example] = doubtful;
  if (votes.point !== votes.comma || (votes.point > 0 && example === undefined)) {
    return { kind: 'settled', mark: votes.point >= votes.comma ? 'point' : 'comma' };
  }
  if (example === undefined) return { kind: 'either' };
  return {
    kind: 'ambiguous',
    example,
    endsInZeros: doubtful.every((cell) => /[.,]000\D*$/.test(cell)),
  };
}
