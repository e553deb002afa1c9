import { randomUUID } from 'node:crypto';
import { fullName } from '../../../domain/accounts/people.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { addMs, DAY_MS, type Instant } from '../../../domain/time.ts';
import type { Invitation } from '../../../domain/wire/account.ts';
import type { NewAccount } from '../../../domain/wire/auth.ts';
import { requirePermission, systemActor, write, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Db } from '../../db/database.ts';
import type { Row } from '../../db/tables.ts';
import { randomToken, sha256 } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { insertMember } from '../accounts/commands.ts';
import { accountIdsOf, accountName, type Person } from '../accounts/queries.ts';
import { audit } from '../audit/record.ts';
import { hashPassword, loginKey } from '../auth/passwords.ts';
import { voidTickets } from '../auth/tickets.ts';
import { queueMail } from '../mail/outgoing.ts';
import { notify } from '../notifications/notify.ts';
import { describeChange, NO_STANDING, requireAuthority } from './commands.ts';
import { loadSeats } from './queries.ts';

const LIFETIME_MS = 7 * DAY_MS;

/** Gives the link's path. With `appUrl` the link is mailed too. Inviting an address again replaces its link. */
export async function invite(
  ctx: WriteContext,
  input: Invitation,
  appUrl: string | undefined,
): Promise<{ uuid: string; path: string }> {
  requirePermission(ctx, 'UserCreate');
  const { role = 'user', permissions, ...person } = input;
  requireAuthority(ctx.actor, NO_STANDING, { role, permissions });

  const seat = (await loadSeats(ctx)).find(
    ({ email }) => loginKey(email) === loginKey(person.email),
  );
  if (seat?.hasUsername) throw invalidField('email', 'That person is already in this account.');
  if (seat) {
    requireAuthority(ctx.actor, seat, NO_STANDING);
    await ctx.db.deleteFrom('invitations').where('uuid', '=', seat.uuid).execute();
  }

  const [uuid, token] = [randomUUID(), randomToken()];
  await ctx.db
    .insertInto('invitations')
    .values({
      ...person,
      uuid,
      role,
      permissions: JSON.stringify(permissions),
      account_id: ctx.accountId,
      invited_by: ctx.actor.userId,
      token_hash: sha256(token),
      expires_at: addMs(ctx.now, LIFETIME_MS),
    })
    .execute();
  await audit(ctx, {
    area: 'users',
    subject: person.email,
    summary: `Invited. ${describeChange(NO_STANDING, { role, permissions })}`,
  });

  // After the # the token reaches no server's log.
  const path = `/invitation#${token}`;
  if (appUrl !== undefined) {
    const name = await accountName(ctx.db, ctx.accountId);
    const text = `${ctx.actor.name} has invited you to work in ${name} on Packhouse. This link works once, for seven days:\n\n${appUrl}${path}`;
    await queueMail(ctx, { to: [person.email], subject: `Join ${name} on Packhouse`, text });
  }
  return { uuid, path };
}

export async function findInvitation(
  db: Db,
  now: Instant,
  token: string,
): Promise<Row<'invitations'>> {
  const row = await db
    .selectFrom('invitations')
    .selectAll()
    .where('token_hash', '=', sha256(token))
    .where('expires_at', '>', now)
    .executeTakeFirst();
  if (!row)
    throw new Refusal(
      'not_found',
      'This invitation has expired, been used or been withdrawn. Ask for a new one.',
    );
  return row;
}

/** Uses up an invitation, with `join` making the membership. Gives the user's id. */
async function accept(
  services: Services,
  token: string,
  name: string,
  join: (ctx: WriteContext, invitation: Row<'invitations'>) => Promise<number>,
): Promise<number> {
  const { account_id } = await findInvitation(
    services.database.db,
    services.clock().toISOString(),
    token,
  );
  return write(services, systemActor(account_id, name, 'user'), async (ctx) => {
    // Found again under the account's lock, so that it cannot be used twice at once.
    const invitation = await findInvitation(ctx.db, ctx.now, token);
    await ctx.db.deleteFrom('invitations').where('id', '=', invitation.id).execute();
    await notify(ctx, {
      type: 'info',
      title: `${name} has joined`,
      text: `The invitation was for ${invitation.email}.`,
      audience: 'owner',
    });
    await audit(ctx, {
      area: 'users',
      subject: name,
      summary: `Joined, with the invitation for ${invitation.email}`,
    });
    return join(ctx, invitation);
  });
}

export async function acceptAsNewUser(
  services: Services,
  token: string,
  { password, ...names }: Omit<NewAccount, 'name' | 'email'>,
): Promise<number> {
  const passwordHash = await hashPassword(password);
  return accept(
    services,
    token,
    fullName({ first_name: '', last_name: '', ...names }),
    (ctx, { email, role, permissions }) =>
      insertMember(ctx.db, ctx.now, ctx.accountId, {
        ...names,
        email,
        passwordHash,
        role,
        permissions: fromJson(permissions),
      }),
  );
}

export function acceptAsKnownUser(
  services: Services,
  token: string,
  { userId, user }: Person,
): Promise<number> {
  return accept(services, token, fullName(user), async (ctx, { role, permissions }) => {
    if ((await accountIdsOf(ctx.db, userId)).includes(ctx.accountId))
      throw new Refusal('in_use', 'You are already in this account.');
    await ctx.db
      .insertInto('memberships')
      .values({ account_id: ctx.accountId, user_id: userId, role, permissions })
      .execute();
    // A reset link that went through the first account's mail server must not open this one too.
    await voidTickets(ctx.db, userId);
    return userId;
  });
}
