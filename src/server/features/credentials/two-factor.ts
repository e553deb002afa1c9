import { Secret, TOTP } from 'otpauth';
import { toDataURL } from 'qrcode';
import { invalidField } from '../../../domain/refusal.ts';
import { MINUTE_MS } from '../../../domain/time.ts';
import type { Db } from '../../db/database.ts';
import { readableCode, sha256 } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import type { Person } from '../accounts/queries.ts';
import { issueTicket } from '../auth/tickets.ts';

const STEP_MS = 30_000;
const RECOVERY_CODES = 10;

const normalised = (code: string): string => code.replace(/[\s-]/g, '').toUpperCase();

/** The time step that a code belongs to, allowing one step of clock drift. */
function stepOf(
  { vault, clock }: Services,
  sealedSecret: string,
  code: string,
): number | undefined {
  const secret = vault.open(sealedSecret);
  const token = normalised(code);
  if (secret === null || !/^\d{6}$/.test(token)) return undefined;
  const timestamp = clock().getTime();
  const drift = new TOTP({ secret }).validate({ token, timestamp, window: 1 });
  return drift === null ? undefined : Math.floor(timestamp / STEP_MS) + drift;
}

/** Makes a secret that counts only once a code from it has been entered. */
export async function beginTwoFactor(
  { database, vault, clock }: Services,
  { userId, user }: Person,
): Promise<{ secret: string; qrcode: string }> {
  const secret = new Secret({ size: 20 }).base32;
  await database.transaction(async (db) => {
    await db
      .deleteFrom('tickets')
      .where('user_id', '=', userId)
      .where('kind', '=', 'mfa')
      .execute();
    const ticket = {
      kind: 'mfa',
      user_id: userId,
      token: secret,
      data: vault.seal(secret),
      lifetimeMs: 15 * MINUTE_MS,
    } as const;
    await issueTicket(db, clock().toISOString(), ticket);
  });
  const address = new TOTP({ issuer: 'Packhouse', label: user.username, secret }).toString();
  return { secret, qrcode: await toDataURL(address, { margin: 2, width: 400 }) };
}

/** Switches two-factor on, replacing any earlier app. Gives the recovery codes, which are not kept. */
export function finishTwoFactor(
  services: Services,
  userId: number,
  code: string,
): Promise<string[]> {
  const now = services.clock().toISOString();
  return services.database.transaction(async (db) => {
    const pending = db
      .deleteFrom('tickets')
      .where('user_id', '=', userId)
      .where('kind', '=', 'mfa')
      .where('expires_at', '>', now);
    const ticket = await pending.returning('data').executeTakeFirst();
    if (!ticket) throw invalidField('code', 'The set-up has timed out. Start it again.');
    const step = stepOf(services, ticket.data, code);
    if (step === undefined)
      throw invalidField('code', 'That code is not right. Enter the one that the app shows now.');

    await clearTwoFactor(db, userId);
    const app = {
      user_id: userId,
      type: 'mfa',
      name: 'Authenticator app',
      data: ticket.data,
      counter: step,
      created_at: now,
    } as const;
    await db.insertInto('credentials').values(app).execute();
    await db.updateTable('users').set({ has_mfa: 1 }).where('id', '=', userId).execute();

    const codes = Array.from({ length: RECOVERY_CODES }, () => readableCode(4));
    await db
      .insertInto('recovery_codes')
      .values(codes.map((each) => ({ user_id: userId, code_hash: sha256(normalised(each)) })))
      .execute();
    return codes;
  });
}

export async function clearTwoFactor(db: Db, userId: number): Promise<void> {
  await db
    .deleteFrom('credentials')
    .where('user_id', '=', userId)
    .where('type', '=', 'mfa')
    .execute();
  await db.deleteFrom('recovery_codes').where('user_id', '=', userId).execute();
  await db.updateTable('users').set({ has_mfa: 0 }).where('id', '=', userId).execute();
}

/** Takes an app's code or a recovery code. Each is used up by the statement that checks it. */
export async function acceptSecondFactor(
  services: Services,
  userId: number,
  code: string,
): Promise<boolean> {
  const { db } = services.database;
  const app = await db
    .selectFrom('credentials')
    .selectAll()
    .where('user_id', '=', userId)
    .where('type', '=', 'mfa')
    .executeTakeFirst();
  const step = app && stepOf(services, app.data, code);

  const use =
    app && step !== undefined
      ? db
          .updateTable('credentials')
          .set({ counter: step, last_used_at: services.clock().toISOString() })
          .where('id', '=', app.id)
          .where('counter', '<', step)
          .returning('id')
      : db
          .deleteFrom('recovery_codes')
          .where('user_id', '=', userId)
          .where('code_hash', '=', sha256(normalised(code)))
          .returning('id');
  return (await use.executeTakeFirst()) !== undefined;
}
