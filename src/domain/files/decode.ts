import { unreadable } from './limits.ts';

const SAMPLE_BYTES = 4096;
const SAVE_AGAIN = 'Save it from your spreadsheet as CSV or .xlsx.';

/** Files that people take for a spreadsheet, by how they begin. */
const OTHER_FORMATS: [start: RegExp, what: string][] = [
  [/^\xD0\xCF.\xE0\xA1\xB1/, 'an old .xls workbook, or one with a password'],
  [/^%PDF-/, 'a PDF'],
  [/^\s*<(\?xml|!doctype|html|table)/i, 'a web page or XML'],
  [/^\s*(\[\s*)?\{\s*"/, 'JSON'],
];

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0xff) < 0x09;
}

/** The text of a file in UTF-8, UTF-16 or Windows-1252. Anything that is no text is refused. */
export function decode(bytes: Uint8Array): string {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const start = String.fromCharCode(...sample);
  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(start));
  if (other) throw unreadable(`This is ${other[1]}. ${SAVE_AGAIN}`);

  const utf16 = utf16Kind(sample);
  const text = withoutEndMarks(utf16 ? new TextDecoder(utf16).decode(bytes) : singleBytes(bytes));
  // eslint-disable-next-line no-control-regex -- control characters are what gives a binary file away
  const controls = text.slice(0, SAMPLE_BYTES).match(/[\x01-\x08\x0E-\x1F\uFFFD]/g)?.length ?? 0;
  if (controls > Math.max(4, sample.length / 50))
    throw unreadable(`This is not a text file. ${SAVE_AGAIN}`);
  if (text.includes('\0'))
    throw unreadable(`This is not a text file, as it holds NUL characters. ${SAVE_AGAIN}`);
  return text;
}

/** Without a byte-order mark, UTF-16 shows in every other byte being zero. */
function utf16Kind(sample: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (sample[0] === 0xff && sample[1] === 0xfe) return 'utf-16le';
  if (sample[0] === 0xfe && sample[1] === 0xff) return 'utf-16be';
  const zeros = (parity: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 2 === parity).length / (sample.length / 2);
  const [even, odd] = [zeros(0), zeros(1)];
  if (odd > 0.5 && even < 0.05) return 'utf-16le';
  return even > 0.5 && odd < 0.05 ? 'utf-16be' : undefined;
}

function singleBytes(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, some Node releases decode this as Latin-1 and lose the euro sign and quotes.
    const text = new TextDecoder('windows-1252').decode(bytes, { stream: true });
    return text.replace(/^ï»¿/, '');
  }
}

/** Old programs end a file with Ctrl+Z, or pad it with zeros. */
function withoutEndMarks(text: string): string {
  let end = text.length;
  while (end > 0 && '\0\x1A'.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}
