import type * as WebAuthn from '@simplewebauthn/server';
import { z } from 'zod';
import { fullName } from '../../../domain/accounts/people.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { MINUTE_MS } from '../../../domain/time.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import type { Person } from '../accounts/queries.ts';
import { issueTicket, redeemTicket } from '../auth/tickets.ts';

const CHALLENGE_LIFETIME_MS = 5 * MINUTE_MS;
/** ES256, RS256 and EdDSA. */
const ALGORITHMS = [-7, -257, -8];

/** A passkey works only at the address that it was made at. */
interface StoredPasskey {
  publicKey: string;
  origin: string;
}

/** Loaded on first use: it would take a sixth of the server's start. */
const webAuthn = (): Promise<typeof WebAuthn> => import('@simplewebauthn/server');

const encode = (value: object): string => Buffer.from(JSON.stringify(value)).toString('base64');
const decode = (text: string): unknown => JSON.parse(Buffer.from(text, 'base64').toString());
const signedResponse = z.looseObject({
  id: z.base64url(),
  response: z.looseObject({ clientDataJSON: z.string() }),
});

/** Reads a browser's answer and uses up the challenge that it names. The library checks the rest. */
async function takeChallenge(
  { database, clock }: Services,
  kind: Row<'tickets'>['kind'],
  payload: string,
): Promise<{ response: { id: string }; challenge: string; ticket: Row<'tickets'> | undefined }> {
  let response, challenge;
  try {
    response = signedResponse.parse(decode(payload));
    ({ challenge } = z
      .object({ challenge: z.string() })
      .parse(decode(response.response.clientDataJSON)));
  } catch {
    throw invalidField('payload', "This is not a passkey's answer in base64 JSON.");
  }
  return {
    response,
    challenge,
    ticket: await redeemTicket(database.db, clock().toISOString(), kind, challenge),
  };
}

export async function beginPasskey(
  { database: { db }, clock }: Services,
  { userId, user }: Person,
  origin: string,
): Promise<string> {
  const known = await db
    .selectFrom('credentials')
    .select('external_id')
    .where('user_id', '=', userId)
    .execute();
  const { generateRegistrationOptions } = await webAuthn();
  const options = await generateRegistrationOptions({
    rpName: 'Packhouse',
    rpID: new URL(origin).hostname,
    userID: new TextEncoder().encode(user.uuid),
    userName: user.username,
    userDisplayName: fullName(user),
    excludeCredentials: known.flatMap(({ external_id }) =>
      external_id === null ? [] : { id: external_id },
    ),
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    supportedAlgorithmIDs: ALGORITHMS,
  });
  const ticket = {
    kind: 'passkey-create',
    user_id: userId,
    token: options.challenge,
    data: origin,
    lifetimeMs: CHALLENGE_LIFETIME_MS,
  } as const;
  await issueTicket(db, clock().toISOString(), ticket);
  return encode(options);
}

export async function finishPasskey(
  services: Services,
  userId: number,
  name: string,
  payload: string,
): Promise<void> {
  const { response, challenge, ticket } = await takeChallenge(services, 'passkey-create', payload);
  if (ticket?.user_id !== userId)
    throw invalidField('payload', 'The set-up has timed out. Start it again.');

  const { verifyRegistrationResponse } = await webAuthn();
  const verification = await verifyRegistrationResponse({
    response: response as WebAuthn.RegistrationResponseJSON,
    expectedChallenge: challenge,
    expectedOrigin: ticket.data,
    expectedRPID: new URL(ticket.data).hostname,
    supportedAlgorithmIDs: ALGORITHMS,
  }).catch(() => undefined);
  if (!verification?.verified) throw invalidField('payload', 'The passkey could not be verified.');

  const { id, publicKey, counter } = verification.registrationInfo.credential;
  const data = JSON.stringify({
    publicKey: Buffer.from(publicKey).toString('base64'),
    origin: ticket.data,
  } satisfies StoredPasskey);
  const stored = await services.database.db
    .insertInto('credentials')
    .values({
      user_id: userId,
      type: 'passkey',
      name,
      external_id: id,
      data,
      counter,
      created_at: services.clock().toISOString(),
    })
    .onConflict((conflict) => conflict.column('external_id').doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!stored) throw invalidField('payload', 'That passkey is already registered.');
}

/** Names no user and no domain: the browser offers whichever passkeys it has for the page's own. */
export async function passkeyChallenge({ database, clock }: Services): Promise<string> {
  const { generateAuthenticationOptions } = await webAuthn();
  const options = await generateAuthenticationOptions({ rpID: '', userVerification: 'required' });
  const ticket = {
    kind: 'passkey-login',
    user_id: null,
    token: options.challenge,
    lifetimeMs: CHALLENGE_LIFETIME_MS,
  } as const;
  await issueTicket(database.db, clock().toISOString(), ticket);
  return encode({ ...options, rpId: undefined });
}

/** The id of the user whose passkey signed the challenge. */
export async function checkPasskey(services: Services, payload: string): Promise<number> {
  const { db } = services.database;
  const { response, challenge, ticket } = await takeChallenge(services, 'passkey-login', payload);
  const refusal = new Refusal(
    'wrong_credentials',
    'That passkey was not accepted. It may have been deleted.',
  );
  const passkey = await db
    .selectFrom('credentials')
    .selectAll()
    .where('external_id', '=', response.id)
    .executeTakeFirst();
  if (!ticket || !passkey) throw refusal;

  const { publicKey, origin } = fromJson<StoredPasskey>(passkey.data);
  const { verifyAuthenticationResponse } = await webAuthn();
  const verification = await verifyAuthenticationResponse({
    response: response as WebAuthn.AuthenticationResponseJSON,
    expectedChallenge: challenge,
    expectedOrigin: origin,
    expectedRPID: new URL(origin).hostname,
    credential: {
      id: response.id,
      publicKey: new Uint8Array(Buffer.from(publicKey, 'base64')),
      counter: passkey.counter,
    },
  }).catch(() => undefined);
  if (!verification?.verified) throw refusal;

  const use = {
    counter: verification.authenticationInfo.newCounter,
    last_used_at: services.clock().toISOString(),
  };
  await db.updateTable('credentials').set(use).where('id', '=', passkey.id).execute();
  return passkey.user_id;
}
