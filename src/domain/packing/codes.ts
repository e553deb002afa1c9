import { skuKey } from '../products/sku.ts';

const LONGEST_BARCODE = 80;

/** Code 128 can be made to hold more than printable ASCII, but scanners disagree on how to type it. */
export function fitsCode128(text: string): boolean {
  return text.length <= LONGEST_BARCODE && /^[ -~]+$/.test(text);
}

/**
 * What a slip's barcode says. An order's number will not do: two channels may use the same one, and
 * it may be too long for a label, or hold signs that move with the scanner's keyboard layout.
 */
export function slipCode(orderId: number): string {
  return `PKH${String(orderId).padStart(8, '0')}`;
}

export function orderIdOnSlip(code: string): number | undefined {
  const digits = /^PKH(\d{8,15})$/i.exec(code.trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** One retail barcode is read as 12, 13 or 14 digits, with zeros in front, depending on the scanner. */
export function barcodeKey(code: string): string {
  const key = skuKey(code);
  return /^\d{12,14}$/.test(key) ? key.padStart(14, '0') : key;
}

export function answersTo(
  { sku, barcodes }: { sku: string; barcodes: readonly string[] },
  code: string,
): boolean {
  return (
    skuKey(sku) === skuKey(code) ||
    barcodes.some((barcode) => barcodeKey(barcode) === barcodeKey(code))
  );
}
