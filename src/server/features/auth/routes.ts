import { z } from 'zod';
import { credentials, signedIn } from '../../../domain/wire/auth.ts';
import { sessionOf } from '../../http/access.ts';
import { cookieOptions, SESSION_COOKIE } from '../../http/cookies.ts';
import { issueCsrfToken } from '../../http/csrf.ts';
import { answers, GUESSING_LIMIT, ok, type Routes } from '../../http/routes.ts';
import { checkPassword } from './passwords.ts';
import { endSession } from './sessions.ts';
import { describeSignIn, signIn } from './sign-in.ts';

export const authRoutes: Routes = (http, services) => {
  http.get(
    '/api/csrf-refresh',
    {
      config: { access: 'public' },
      schema: { summary: 'Get the x-csrf-token header and its cookie', response: answers({}) },
    },
    (request, reply) => {
      issueCsrfToken(request, reply);
      return ok({});
    },
  );

  http.post(
    '/api/login',
    {
      config: { access: 'public', rateLimit: GUESSING_LIMIT },
      schema: {
        summary: 'Sign in with a login ID or e-mail address and a password',
        body: credentials,
        response: answers({ ...signedIn.shape, mfaRequired: z.boolean() }),
      },
    },
    async (request, reply) => {
      const { username, password, remember = false } = request.body;
      const member = await checkPassword(services.database.db, username, password);
      const identity = await signIn(services, request, reply, { ...member, remember });
      return ok({ ...identity, mfaRequired: false });
    },
  );

  http.get(
    '/api/auth',
    {
      config: { access: 'member' },
      schema: { summary: 'Who is signed in', response: answers(signedIn.shape) },
    },
    (request, reply) => {
      issueCsrfToken(request, reply);
      return ok(describeSignIn(sessionOf(request)));
    },
  );

  http.get(
    '/api/logout',
    {
      config: { access: 'public', csrf: true },
      schema: { summary: 'End this sign-in', response: answers({}) },
    },
    async (request, reply) => {
      await endSession(services, request.cookies[SESSION_COOKIE]);
      reply.clearCookie(SESSION_COOKIE, cookieOptions(request));
      return ok({});
    },
  );
};
