import { invalidField } from '../../../domain/refusal.ts';
import { HOUR_MS } from '../../../domain/time.ts';
import { systemActor, write } from '../../context.ts';
import { randomToken } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { accountIdsOf } from '../accounts/queries.ts';
import { mailerFor, operatorMailer } from '../mail/mailer.ts';
import { queueMail } from '../mail/outgoing.ts';
import { findUser, hashPassword, storePassword } from './passwords.ts';
import { issueTicket, redeemTicket } from './tickets.ts';

export async function canResetByMail(services: Services): Promise<boolean> {
  const withMail = services.database.db
    .selectFrom('accounts')
    .select('id')
    .where('sealed_mail', 'is not', null)
    .limit(1);
  return (
    operatorMailer(services) !== undefined || (await withMail.executeTakeFirst()) !== undefined
  );
}

/** Mails a reset link if there is such a user and a way to reach them, and says nothing either way. */
export async function sendResetLink(services: Services, loginId: string): Promise<void> {
  const user = await findUser(services.database.db, loginId);
  const [accountId, another] = user?.password_hash
    ? await accountIdsOf(services.database.db, user.id)
    : [];
  if (!user || accountId === undefined) return;

  // Whoever runs one account's mail server could read the link, and walk into the user's other accounts.
  const operatorOnly = another !== undefined;
  const mailer = operatorOnly ? operatorMailer(services) : await mailerFor(services, accountId);
  if (!mailer) return;

  const token = randomToken();
  const text = `Somebody asked to reset the password of the login ID ${user.username}. If it was you, choose a new one within an hour:

${mailer.appUrl}/password-reset#${token}

If it was not, ignore this message. Your password stays as it is.`;
  await write(services, systemActor(accountId), async (ctx) => {
    await issueTicket(ctx.db, ctx.now, {
      kind: 'password-reset',
      token,
      user_id: user.id,
      lifetimeMs: HOUR_MS,
    });
    await queueMail(
      ctx,
      { to: [user.email], subject: 'Reset your Packhouse password', text },
      { operatorOnly },
    );
  });
}

/** Two-factor authentication stays on: a mailbox alone does not get anyone in. */
export async function resetPassword(
  { database, clock }: Services,
  token: string,
  password: string,
): Promise<void> {
  const passwordHash = await hashPassword(password);
  await database.transaction(async (db) => {
    const ticket = await redeemTicket(db, clock().toISOString(), 'password-reset', token);
    if (!ticket?.user_id)
      throw invalidField('token', 'This link has expired or has been used. Ask for a new one.');
    await storePassword(db, ticket.user_id, passwordHash);
  });
}
