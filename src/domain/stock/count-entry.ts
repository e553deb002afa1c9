/** A code that a scanner typed into a count field, and the figure that stood before it. */
export interface ScanInField {
  code: string;
  count?: number;
}

const COUNT = /^\d{1,6}$/;
/** Up to three digits are a figure, even where some product has them as its SKU. */
const SMALL_FIGURE = /^(0|[1-9]\d{0,2})$/;
const SHORTEST_NUMERIC_CODE = 4;

export function countIn(text: string): number | undefined {
  return COUNT.test(text) ? Number(text) : undefined;
}

/**
 * A scanner types into whichever field has the focus, after anything that is there already. These
 * are the ways in which such a text could hold a scan, the longest code first. The caller takes the
 * first whose code it knows.
 */
export function possibleScans(text: string): ScanInField[] {
  if (text === '' || SMALL_FIGURE.test(text)) return [];
  const scans: ScanInField[] = [{ code: text }];
  for (let digits = 1; digits < text.length; digits++) {
    const [count, code] = [countIn(text.slice(0, digits)), text.slice(digits)];
    if (count === undefined) break;
    if (code.length >= SHORTEST_NUMERIC_CODE || /\D/.test(code)) scans.push({ count, code });
  }
  return scans;
}
