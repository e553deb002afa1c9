const KEY_ROUNDS = 600_000;

export interface SealedToken {
  salt: Uint8Array<ArrayBuffer>;
  nonce: Uint8Array<ArrayBuffer>;
  rounds: number;
  cipherText: ArrayBuffer;
}

/** Browsers offer their cryptography only over HTTPS, or on localhost. */
export function canUsePins(): boolean {
  return 'subtle' in crypto;
}

/** SHA-256, as many times as the code of the PIN's first character. */
export async function hashPin(pin: string): Promise<Uint8Array<ArrayBuffer>> {
  let bytes = new TextEncoder().encode(pin);
  for (let round = 0; round < pin.charCodeAt(0); round++)
    bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return bytes;
}

/**
 * The hash is quick to guess from, so it is never stored. It is stretched into the key, and the
 * right PIN is the one whose key opens the token.
 */
async function keyFrom(
  pin: string,
  { salt, rounds }: Pick<SealedToken, 'salt' | 'rounds'>,
): Promise<CryptoKey> {
  const hash = await crypto.subtle.importKey('raw', await hashPin(pin), 'PBKDF2', false, [
    'deriveKey',
  ]);
  return crypto.subtle.deriveKey(
    { name: 'PBKDF2', hash: 'SHA-256', salt, iterations: rounds },
    hash,
    { name: 'AES-GCM', length: 256 },
    false,
    ['encrypt', 'decrypt'],
  );
}

export async function sealToken(token: string, pin: string): Promise<SealedToken> {
  const recipe = { salt: crypto.getRandomValues(new Uint8Array(16)), rounds: KEY_ROUNDS };
  const nonce = crypto.getRandomValues(new Uint8Array(12));
  const cipherText = await crypto.subtle.encrypt(
    { name: 'AES-GCM', iv: nonce },
    await keyFrom(pin, recipe),
    new TextEncoder().encode(token),
  );
  return { ...recipe, nonce, cipherText };
}

/** Undefined if the PIN is wrong. */
export async function openToken(sealed: SealedToken, pin: string): Promise<string | undefined> {
  const key = await keyFrom(pin, sealed);
  return crypto.subtle.decrypt({ name: 'AES-GCM', iv: sealed.nonce }, key, sealed.cipherText).then(
    (plain) => new TextDecoder().decode(plain),
    () => undefined,
  );
}
