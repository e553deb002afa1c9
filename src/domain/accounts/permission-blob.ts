import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { ALL_PERMISSIONS, PERMISSION_IDS, type Permission } from './permissions.ts';

const BANK_BITS = 32;
const HASH_LENGTH = 64;
const MIN_LENGTH = 66;

function hashOf(banks: string, userId: string): string {
  return bytesToHex(sha256(`${userId}:${banks}`));
}

function checkDigitOf(banks: string): string {
  return String(new TextEncoder().encode(banks).reduce((sum, byte) => sum + byte, 0) % 10);
}

/**
 * The `pid`: a check digit, the bit mask's banks in hex joined by dots, and a SHA-256 over them and
 * the user's id. It guards the screens against a damaged or misplaced value. The server never trusts it.
 */
export function writePermissionBlob(permissions: readonly Permission[], userId: string): string {
  const masks = [0, 0, 0, 0];
  for (const id of permissions.map((permission) => PERMISSION_IDS[permission])) {
    const bank = Math.floor(id / BANK_BITS);
    masks[bank] = ((masks[bank] ?? 0) | (1 << (id % BANK_BITS))) >>> 0;
  }
  const banks = masks.map((mask) => mask.toString(16)).join('.');
  return checkDigitOf(banks) + banks + hashOf(banks, userId);
}

/** A short blob grants nothing. One that fails its checks is ignored, which leaves `previous`. */
export function readPermissionBlob(
  blob: string,
  userId: string,
  previous: Permission[] = [],
): Permission[] {
  if (blob.length < MIN_LENGTH) return [];
  const banks = blob.slice(1, -HASH_LENGTH);
  if (blob !== checkDigitOf(banks) + banks + hashOf(banks, userId)) return previous;

  const masks = banks.split('.').map((mask) => Number.parseInt(mask, 16));
  return ALL_PERMISSIONS.filter((permission) => {
    const id = PERMISSION_IDS[permission];
    return ((masks[Math.floor(id / BANK_BITS)] ?? 0) & (1 << (id % BANK_BITS))) !== 0;
  });
}
