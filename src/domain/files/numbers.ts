export type DecimalMark = 'point' | 'comma';

const CURRENCY = new RegExp(
  `(?:\\b(?:US|CA|AU))? ?\\p{Sc}|${Intl.supportedValuesOf('currency').join('|')}`,
  'gu',
);
/** A space or apostrophe between digits is dropped only before a group of three. */
const SPACING = /(?<!\d)\s+|\s+(?![\s\d])|(?<=\d)[\s'’](?=\d{3}(?!\d))/gu;

const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/,
};

/** Turns a cell such as `(€ 1.234,50)` into plain decimal text, or null if it is no number. */
export function readNumber(cell: string, mark: DecimalMark): string | null {
  const bare = cell.replace(CURRENCY, '').replace(SPACING, '');
  const negative = /^\((.*)\)$|^[-−](.*)$|^(.*)-$/.exec(bare);
  const digits = negative
    ? (negative[1] ?? negative[2] ?? negative[3] ?? '')
    : bare.replace(/^\+/, '');

  const [, whole = '', fraction = ''] = SPELLINGS[mark].exec(digits) ?? [];
  if (whole === '' && fraction === '') return null;
  return `${negative ? '-' : ''}${whole.replace(/\D/g, '') || '0'}${fraction && `.${fraction}`}`;
}

export type MarkEvidence =
  | { kind: 'settled'; mark: DecimalMark }
  /** Both marks read every cell alike. */
  | { kind: 'either' }
  | { kind: 'ambiguous'; example: string };

/** What a column's own cells say about its decimal mark. `1,234` alone says nothing. */
export function decimalMarkOf(cells: Iterable<string>): MarkEvidence {
  const votes = { point: 0, comma: 0 };
  let example: string | undefined;
  for (const cell of cells) {
    if (!/[.,]/.test(cell)) continue;
    const [asPoint, asComma] = [readNumber(cell, 'point'), readNumber(cell, 'comma')];
    if (asPoint !== null && asComma !== null) example ??= cell;
    else if (asPoint !== null) votes.point += 1;
    else if (asComma !== null) votes.comma += 1;
  }
  if (votes.point !== votes.comma || (votes.point > 0 && example === undefined)) {
    return { kind: 'settled', mark: votes.point >= votes.comma ? 'point' : 'comma' };
  }
  return example === undefined ? { kind: 'either' } : { kind: 'ambiguous', example };
}
