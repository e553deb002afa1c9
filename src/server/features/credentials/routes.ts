import { z } from 'zod';
import { invalidField, notFound } from '../../../domain/refusal.ts';
import { authState, credential, presence } from '../../../domain/wire/auth.ts';
import { idText, requiredText, text } from '../../../domain/wire/scalars.ts';
import { answers, GUESSING_LIMIT, ok, type Routes } from '../../http/routes.ts';
import { confirmPassword, confirmPresence } from '../auth/passwords.ts';
import { signIn } from '../auth/sign-in.ts';
import { OWN_USER, ownUser, userParams } from '../profile/own-user.ts';
import { beginPasskey, checkPasskey, finishPasskey, passkeyChallenge } from './passkeys.ts';
import { beginTwoFactor, clearTwoFactor, finishTwoFactor } from './two-factor.ts';

const withPassword = z.strictObject({ password: z.string().max(1000) });
const payload = z.string().max(50_000).describe('JSON in base64');

export const credentialRoutes: Routes = (http, services) => {
  const { db } = services.database;

  http.post(
    '/api/user/:id/mfa-generate',
    {
      config: OWN_USER,
      schema: {
        summary: 'Begin setting up an authenticator app',
        params: userParams,
        body: withPassword,
        response: answers({ secret: z.string(), qrcode: z.string() }),
      },
    },
    async (request) => {
      const caller = ownUser(request);
      await confirmPassword(services, caller.userId, request.body.password);
      return ok(await beginTwoFactor(services, caller));
    },
  );

  http.post(
    '/api/user/:id/mfa-store',
    {
      config: OWN_USER,
      schema: {
        summary: "Switch two-factor authentication on with the app's first code",
        params: userParams,
        body: z.strictObject({ code: text(20) }),
        response: answers({ recovery_codes: z.array(z.string()) }),
      },
    },
    async (request) =>
      ok(
        {
          recovery_codes: await finishTwoFactor(
            services,
            ownUser(request).userId,
            request.body.code,
          ),
        },
        'Two-factor authentication is on.',
      ),
  );

  http.post(
    '/api/user/:id/passkey-generate',
    {
      config: OWN_USER,
      schema: {
        summary: 'Begin creating a passkey',
        params: userParams,
        body: withPassword,
        response: answers({ payload }),
      },
    },
    async (request) => {
      const caller = ownUser(request);
      await confirmPassword(services, caller.userId, request.body.password);
      const origin = request.headers.origin ?? `${request.protocol}://${request.host}`;
      if (!URL.canParse(origin))
        throw invalidField('origin', 'The Origin header is not an address.');
      return ok({ payload: await beginPasskey(services, caller, origin) });
    },
  );

  http.post(
    '/api/user/:id/passkey-store',
    {
      config: OWN_USER,
      schema: {
        summary: 'Store a new passkey',
        params: userParams,
        body: z.strictObject({ name: requiredText(100), payload }),
        response: answers({}),
      },
    },
    async (request) => {
      await finishPasskey(
        services,
        ownUser(request).userId,
        request.body.name,
        request.body.payload,
      );
      return ok({}, 'The passkey is ready to use.');
    },
  );

  http.get(
    '/api/passkey-challenge',
    {
      config: { access: 'public', rateLimit: GUESSING_LIMIT },
      schema: { summary: 'Begin signing in with a passkey', response: answers({ payload }) },
    },
    async () => ok({ payload: await passkeyChallenge(services) }),
  );

  http.post(
    '/api/passkey-login',
    {
      config: { access: 'public', rateLimit: GUESSING_LIMIT },
      schema: {
        summary: 'Sign in with a passkey',
        body: z.strictObject({ payload, remember: z.boolean().optional() }),
        response: answers(authState.shape),
      },
    },
    async ({ body }, reply) =>
      ok(await signIn(services, reply, await checkPasskey(services, body.payload), body.remember)),
  );

  http.get(
    '/api/user/:id/credentials',
    {
      config: OWN_USER,
      schema: {
        summary: 'Your authenticator app and passkeys',
        params: userParams,
        querystring: credential.pick({ type: true }).partial(),
        response: answers({ credentials: z.array(credential) }),
      },
    },
    async (request) => {
      const own = await db
        .selectFrom('credentials')
        .selectAll()
        .where('user_id', '=', ownUser(request).userId)
        .orderBy('id')
        .execute();
      return ok({ credentials: own.filter(({ type }) => type === (request.query.type ?? type)) });
    },
  );

  http.delete(
    '/api/user/:id/credentials/:credentialId',
    {
      config: OWN_USER,
      schema: {
        summary: 'Delete a passkey, or switch two-factor off',
        params: userParams.extend({ credentialId: idText }),
        body: presence,
        response: answers({}),
      },
    },
    async (request) => {
      const caller = ownUser(request);
      const { userId } = caller;
      await confirmPresence(services, caller, request.body.password);
      await services.database.transaction(async (trx) => {
        const own = trx
          .deleteFrom('credentials')
          .where('user_id', '=', userId)
          .where('id', '=', request.params.credentialId);
        const deleted = await own.returning('type').executeTakeFirst();
        if (!deleted) throw notFound('credential');
        if (deleted.type === 'mfa') await clearTwoFactor(trx, userId);
      });
      return ok({});
    },
  );
};
