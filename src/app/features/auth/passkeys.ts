import { startAuthentication, startRegistration } from '@simplewebauthn/browser';
import { api, failure, type Result } from '../../api/client.ts';
import { signInWith } from '../../state/session.ts';

// Through UTF-8, because `atob` and `btoa` alone would garble a name with an accent.
const decode = (payload: string): never =>
  JSON.parse(
    new TextDecoder().decode(Uint8Array.from(atob(payload), (byte) => byte.charCodeAt(0))),
  ) as never;
const encode = (value: object): string =>
  btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(value))));

/** Why passkeys cannot work at this address, if they cannot. */
export function passkeyObstacle(): string | undefined {
  if (!isSecureContext) return 'Passkeys need an https:// address.';
  if (/^[\d.]+$|:/.test(location.hostname))
    return 'Passkeys need a host name, not an IP address. On the server itself, open localhost.';
  return 'PublicKeyCredential' in window ? undefined : 'This browser does not support passkeys.';
}

export async function logInWithPasskey(remember: boolean): Promise<Result<object>> {
  const obstacle = passkeyObstacle();
  if (obstacle) return failure(obstacle);
  const challenge = await api<{ payload: string }>('GET', '/api/passkey-challenge');
  if (!challenge.success) return challenge;

  const answer = await startAuthentication({ optionsJSON: decode(challenge.payload) }).catch(
    () => undefined,
  );
  return answer
    ? signInWith('/api/passkey-login', { payload: encode(answer), remember })
    : failure('Error logging in with passkey');
}

export async function createPasskey(
  userId: string,
  { name, password }: { name: string; password: string },
): Promise<Result<object>> {
  const options = await api<{ payload: string }>('POST', `/api/user/${userId}/passkey-generate`, {
    password,
  });
  if (!options.success) return options;

  const answer = await startRegistration({ optionsJSON: decode(options.payload) }).catch(
    () => undefined,
  );
  if (!answer) return failure('Error setting up Passkey credentials.');
  return api('POST', `/api/user/${userId}/passkey-store`, { name, payload: encode(answer) });
}
