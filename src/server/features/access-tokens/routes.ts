import type { FastifyRequest } from 'fastify';
import { toDataURL } from 'qrcode';
import { z } from 'zod';
import { notFound } from '../../../domain/refusal.ts';
import { accessToken, presence } from '../../../domain/wire/auth.ts';
import { idParams, requiredText } from '../../../domain/wire/scalars.ts';
import { sessionOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { randomToken, sha256 } from '../../secrets.ts';
import { confirmPresence } from '../auth/passwords.ts';

const config = { access: 'member', cookieOnly: true } as const;

function ownerOf(request: FastifyRequest): { account_id: number; user_id: number } {
  const { actor, userId } = sessionOf(request);
  return { account_id: actor.accountId, user_id: userId };
}

export const accessTokenRoutes: Routes = (http, services) => {
  const { db } = services.database;

  http.get(
    '/api/access-tokens',
    {
      config,
      schema: {
        summary: 'Your access tokens for this account',
        response: answers({ tokens: z.array(accessToken) }),
      },
    },
    async (request) =>
      ok({
        tokens: await db
          .selectFrom('access_tokens')
          .selectAll()
          .where((eb) => eb.and(ownerOf(request)))
          .orderBy('id')
          .execute(),
      }),
  );

  http.post(
    '/api/access-tokens',
    {
      config,
      schema: {
        summary: 'Create an access token. Only this answer ever holds it',
        body: presence.extend({
          name: requiredText(100),
          scope: accessToken.shape.scope.default('full'),
        }),
        response: answers({ token: accessToken, tokenStr: z.string(), qrcode: z.string() }),
      },
    },
    async (request) => {
      const { password, ...fields } = request.body;
      const caller = sessionOf(request);
      // A visitor to the demo shop was never given a password.
      if (!caller.account.demo) await confirmPresence(services, caller, password);

      const tokenStr = `ph_${randomToken()}`;
      const now = services.clock().toISOString();
      const values = {
        ...ownerOf(request),
        ...fields,
        token_hash: sha256(tokenStr),
        created_at: now,
        updated_at: now,
      };
      const token = await db
        .insertInto('access_tokens')
        .values(values)
        .returningAll()
        .executeTakeFirstOrThrow();
      return ok({ token, tokenStr, qrcode: await toDataURL(tokenStr, { margin: 2, width: 400 }) });
    },
  );

  http.delete(
    '/api/access-tokens/:id',
    {
      config,
      schema: { summary: 'Revoke an access token', params: idParams, response: answers({}) },
    },
    async (request) => {
      const own = db
        .deleteFrom('access_tokens')
        .where((eb) => eb.and({ ...ownerOf(request), id: request.params.id }));
      if (!(await own.returning('id').executeTakeFirst())) throw notFound('access token');
      return ok({});
    },
  );
};
