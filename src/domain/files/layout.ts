/** Something that a column can mean. */
export interface Field {
  id: string;
  label: string;
  /** What sheets of no known layout call it, the likeliest first. */
  headers?: readonly string[];
  /** For a header that is none of those: it counts if it is the only one that this fits. */
  hint?: RegExp;
  /** A `count` is a whole number, which tells something about its separators. */
  type?: 'amount' | 'count';
  /** It tells how rows belong together, and is offered only in layouts that have it. */
  structural?: boolean;
  /** The permission that the user lacks for it. */
  withheld?: string;
}

/** One program's export. Case, spacing, accents and punctuation in its names do not count. */
export interface Layout {
  id: string;
  name: string;
  /** A header is this layout's when it has all of these. `A|B` stands for either. */
  signature: readonly string[];
  /** Header names for each field, the likeliest first. `*` at the end stands for any ending. */
  headers: Readonly<Record<string, readonly string[]>>;
  /** What the program writes in a column of numbers when it has none. */
  noNumber?: readonly string[];
}

/** A kind of file: products or sales. */
export interface Format<Own extends Layout> {
  fields: readonly Field[];
  known: readonly Own[];
  /** For every other sheet. Its headers are those of the fields. */
  plain: Own;
  /** The layouts of the other kind of file, and where those should go. */
  foreign: { layouts: readonly Layout[]; advice: string };
}

export function comparable(header: string): string {
  return header
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The places of the columns that have this name. `names` are comparable. */
export function columnsNamed(names: readonly string[], name: string): number[] {
  const wanted = comparable(name);
  const fits = name.endsWith('*')
    ? (own: string): boolean => own.startsWith(wanted)
    : (own: string): boolean => own === wanted;
  return names.flatMap((own, at) => (fits(own) ? [at] : []));
}

export function recognise<Own extends Layout>(
  layouts: readonly Own[],
  header: readonly string[],
): Own | undefined {
  const names = header.map(comparable);
  const isPresent = (choices: string): boolean =>
    choices.split('|').some((name) => columnsNamed(names, name).length > 0);
  return layouts.find(({ signature }) => signature.every(isPresent));
}

/** Tells a header row by how many different known names it holds. */
export function headerScorer(
  { fields, known, foreign }: Format<Layout>,
  more: readonly string[],
): (cells: readonly string[]) => number {
  const layouts = [...known, ...foreign.layouts];
  const names = new Set(
    [
      ...fields.flatMap(({ headers = [] }) => headers),
      ...layouts.flatMap(({ signature }) => signature.flatMap((choices) => choices.split('|'))),
      ...layouts.flatMap(({ headers }) => Object.values(headers).flat()),
      ...more,
    ].map(comparable),
  );
  names.delete('');
  return (cells) =>
    new Set(
      cells
        .filter((cell) => cell.length < 100)
        .map(comparable)
        .filter((name) => names.has(name)),
    ).size;
}
