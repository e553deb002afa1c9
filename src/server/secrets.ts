import {
  createCipheriv,
  createDecipheriv,
  createHash,
  randomBytes,
  randomInt,
  timingSafeEqual,
} from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const CIPHER = 'aes-256-gcm';

/** Encrypts credentials for other services before they are stored. */
export interface Vault {
  seal: (plain: string) => string;
  /** Null when the text was sealed with another key. */
  open: (sealed: string) => string | null;
}

/** The key is `givenKey` if there is one, else a file in the data folder that is made on first use. */
export function openVault(dataDir: string, givenKey: string | undefined): Vault {
  const key = createHash('sha256')
    .update(givenKey ?? keyFromFile(dataDir))
    .digest();
  return {
    seal(plain) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const body = Buffer.concat([cipher.update(plain, 'utf8'), cipher.final()]);
      return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64');
    },
    open(sealed) {
      const bytes = Buffer.from(sealed, 'base64');
      try {
        const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, 12));
        decipher.setAuthTag(bytes.subarray(12, 28));
        return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString();
      } catch {
        return null;
      }
    },
  };
}

export function keyFileIn(dataDir: string): string {
  return join(dataDir, 'secret.key');
}

function keyFromFile(dataDir: string): string {
  const file = keyFileIn(dataDir);
  if (!existsSync(file)) {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    writeFileSync(file, randomToken(), { mode: 0o600, flag: 'wx', flush: true });
  }
  const key = readFileSync(file, 'utf8').trim();
  if (key === '') throw new Error(`${file} is empty. Put back a copy, or delete it for a new key.`);
  return key;
}

export function randomToken(): string {
  return randomBytes(32).toString('base64url');
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** Compares in a time that does not depend on where the two differ. */
export function sameSecret(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));
}

/** No letters or digits that are easily mistaken for each other. */
const READABLE = 'ABCDEFGHJKMNPQRSTWXYZ23456789';

/** A secret for a person to type, in groups of four characters. */
export function readableCode(groups: number): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => READABLE.charAt(randomInt(READABLE.length))).join('');
  return Array.from({ length: groups }, group).join('-');
}
