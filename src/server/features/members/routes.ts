import { z } from 'zod';
import { PERMISSION_TEMPLATES } from '../../../domain/accounts/permission-templates.ts';
import { accountUser, grant, invitation, template } from '../../../domain/wire/account.ts';
import { authState, profile } from '../../../domain/wire/auth.ts';
import { read, write } from '../../context.ts';
import { actorOf, callerOf } from '../../http/access.ts';
import { answers, GUESSABLE, ok, type Routes } from '../../http/routes.ts';
import { accountName } from '../accounts/queries.ts';
import { signIn } from '../auth/sign-in.ts';
import { mailerFor } from '../mail/mailer.ts';
import { OWN_USER, userParams } from '../profile/own-user.ts';
import { removeSeat, setPermissions } from './commands.ts';
import { acceptAsKnownUser, acceptAsNewUser, findInvitation, invite } from './invitations.ts';
import { loadSeats, seatOf } from './queries.ts';

const withToken = z.strictObject({ token: z.string().max(100) });

export const memberRoutes: Routes = (http, services) => {
  http.get(
    '/api/account/users',
    {
      config: { access: { anyOf: ['UserEdit', 'UserCreate', 'UserDelete'] } },
      schema: {
        summary: "The account's users and invitations, and permission templates",
        response: answers({ users: z.array(accountUser), templates: z.array(template) }),
      },
    },
    async (request) =>
      ok({
        users: await read(services, actorOf(request), loadSeats),
        templates: PERMISSION_TEMPLATES,
      }),
  );

  http.post(
    '/api/account/users',
    {
      config: { access: 'UserCreate', notInDemo: true, cookieOnly: true },
      schema: {
        summary: 'Invite somebody. The link is mailed if mail is set up',
        body: invitation,
        response: answers({
          user: accountUser,
          path: z.string().describe('The link, below the address of the app'),
          mailed: z.boolean(),
        }),
      },
    },
    async (request) => {
      const actor = actorOf(request);
      const mailer = await mailerFor(services, actor.accountId);
      return write(services, actor, async (ctx) => {
        const { uuid, path } = await invite(ctx, request.body, mailer?.appUrl);
        const message = mailer
          ? `The invitation is on its way to ${request.body.email}.`
          : 'Mail is not set up, so pass the link on yourself.';
        return ok({ user: await seatOf(ctx, uuid), path, mailed: mailer !== undefined }, message);
      });
    },
  );

  http.put(
    '/api/account/users/:id/permissions',
    {
      config: { access: 'UserEdit', cookieOnly: true },
      schema: {
        summary: "Set a user's role and permissions",
        params: userParams,
        body: grant,
        response: answers({ user: accountUser }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await setPermissions(ctx, request.params.id, request.body);
        return ok(
          { user: await seatOf(ctx, request.params.id) },
          'The permissions have been saved.',
        );
      }),
  );

  http.delete(
    '/api/account/users/:id',
    {
      config: { access: 'UserDelete', cookieOnly: true },
      schema: {
        summary: 'Remove a user or withdraw an invitation',
        params: userParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => removeSeat(ctx, request.params.id));
      return ok({});
    },
  );

  const invitationDetails = answers({
    account: z.string(),
    email: z.string(),
    first_name: z.string(),
    last_name: z.string(),
  });
  http.post(
    '/api/invitations/read',
    {
      config: GUESSABLE,
      schema: {
        summary: 'What an invitation is for',
        body: withToken,
        response: invitationDetails,
      },
    },
    async ({ body }) => {
      const { db } = services.database;
      const found = await findInvitation(db, services.clock().toISOString(), body.token);
      return ok({ ...found, account: await accountName(db, found.account_id) });
    },
  );

  http.post(
    '/api/invitations/accept',
    {
      config: GUESSABLE,
      schema: {
        summary: 'Accept an invitation as a new user',
        body: profile.omit({ email: true }).extend(withToken.shape),
        response: answers(authState.shape),
      },
    },
    async ({ body: { token, ...user } }, reply) =>
      ok(await signIn(services, reply, await acceptAsNewUser(services, token, user))),
  );

  http.post(
    '/api/invitations/join',
    {
      config: OWN_USER,
      schema: {
        summary: 'Accept an invitation as the signed-in user',
        body: withToken,
        response: answers({}),
      },
    },
    async (request) => {
      await acceptAsKnownUser(services, request.body.token, callerOf(request));
      return ok({});
    },
  );
};
