import Papa from 'papaparse';
import { addRow, guessHeader, type HeaderScore, type Row } from './grid.ts';
import { HEADER_SEARCH_ROWS, unreadable } from './limits.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_CHARACTERS = 500_000;
/** No text that reaches the parser holds this, so with it nothing is quoted. */
const NO_QUOTES = '\0';

/** Splits text into rows, at the delimiter that gives the best header. */
export function readDelimited(content: string, score: HeaderScore): Row[] {
  // A CR before an LF is left for the trimming of cells, so quoted text keeps its own line ends.
  const text = content.replace(/\r(?!\n)/g, '\n');
  const delimiter = chooseDelimiter(text.slice(0, SAMPLE_CHARACTERS), score);

  const { rows, brokenAt } = split(unpadQuotes(text, delimiter), delimiter, '"');
  if (brokenAt === undefined) return rows;
  // Marketplaces' tab-separated reports quote nothing, so a title may well begin with a quotation mark.
  if (delimiter === '\t') return split(text, delimiter, NO_QUOTES).rows;
  throw unreadable(`Row ${brokenAt} has a quotation mark that is not closed properly.`);
}

function chooseDelimiter(sample: string, score: HeaderScore): string {
  const ranks = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(sample, {
      delimiter,
      newline: '\n',
      skipEmptyLines: 'greedy',
      preview: 4 * HEADER_SEARCH_ROWS,
    });
    const rows = data.map((cells) => ({ number: 0, cells: cells.map((cell) => cell.trim()) }));
    return guessHeader(rows, score).rank;
  });
  return DELIMITERS[ranks.indexOf(Math.max(...ranks))] ?? ',';
}

function split(
  text: string,
  delimiter: string,
  quoteChar: string,
): { rows: Row[]; brokenAt?: number } {
  const rows: Row[] = [];
  let number = 0;
  let brokenAt: number | undefined;
  Papa.parse<string[]>(text.trimEnd(), {
    delimiter,
    quoteChar,
    newline: '\n',
    step({ data, errors }, parser) {
      number += 1;
      if (errors.length === 0) addRow(rows, number, data);
      else {
        brokenAt = number;
        parser.abort();
      }
    },
  });
  return { rows, brokenAt };
}

/** In `a, "b, c"` the space would keep the quotes from counting. */
function unpadQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  const quoted = `(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")(?= *(?:[${delimiter}]|$))`;
  return text.replace(new RegExp(quoted, 'gm'), '$1$2');
}
