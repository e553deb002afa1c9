const LONGEST_BARCODE = 80;

/** Code 128 can be made to hold more than printable ASCII, but scanners disagree on how to type it. */
export function fitsCode128(text: string): boolean {
  return text.length <= LONGEST_BARCODE && /^[ -~]+$/.test(text);
}
