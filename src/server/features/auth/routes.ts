import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { notFound, Refusal } from '../../../domain/refusal.ts';
import {
  account,
  authState,
  credentials,
  newAccount,
  password,
  uuid,
} from '../../../domain/wire/auth.ts';
import { callerOf } from '../../http/access.ts';
import { cookieOptions, SESSION_COOKIE } from '../../http/cookies.ts';
import { issueCsrfToken } from '../../http/csrf.ts';
import { answers, GUESSABLE, ok, type Routes } from '../../http/routes.ts';
import { createAccount } from '../accounts/commands.ts';
import { checkLogin } from './login.ts';
import { resetPassword, sendResetLink } from './password-reset.ts';
import { loginKey } from './passwords.ts';
import { endSession } from './sessions.ts';
import { describeSignIn, signIn } from './sign-in.ts';
import { countAttempt } from './throttle.ts';

/** Longer than queueing a mail takes, so that the delay does not tell whether one was queued. */
const RESET_ANSWER_MS = 300;

const codeNeeded = z.object({
  success: z.literal(false),
  code: z.string(),
  message: z.string(),
  mfaRequired: z.literal(true),
});
const loggedIn = answers({ ...authState.shape, mfaRequired: z.literal(false) })[200];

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
      config: GUESSABLE,
      schema: {
        summary: 'Sign in with a login ID or e-mail address, a password and, if asked for, a code',
        body: credentials,
        response: { 200: z.union([loggedIn, codeNeeded]) },
      },
    },
    async (request, reply) => {
      const result = await checkLogin(services, { ...request.body, address: request.ip });
      if ('codeNeeded' in result)
        return {
          success: false,
          code: 'mfa_required',
          message: result.codeNeeded,
          mfaRequired: true,
        } as const;
      return ok({
        ...(await signIn(services, reply, result.userId, request.body.remember)),
        mfaRequired: false as const,
      });
    },
  );

  http.get(
    '/api/auth',
    {
      config: { access: 'user' },
      schema: { summary: 'Who is signed in', response: answers(authState.shape) },
    },
    (request, reply) => {
      issueCsrfToken(request, reply);
      return ok(describeSignIn(callerOf(request)));
    },
  );

  http.get(
    '/api/session',
    {
      config: { access: 'user', automatic: true },
      schema: {
        summary: 'Get the x-session-expires header without extending the sign-in',
        response: answers({}),
      },
    },
    () => ok({}),
  );

  http.put(
    '/api/set-account',
    {
      config: { access: 'user', cookieOnly: true },
      schema: {
        summary: 'Choose one of your accounts',
        body: z.strictObject({ uuid }),
        response: answers({ account }),
      },
    },
    async (request) => {
      const { db } = services.database;
      const { accounts, cookie } = callerOf(request);
      const chosen = accounts.find((candidate) => candidate.uuid === request.body.uuid);
      if (!chosen || !cookie) throw notFound('account');
      const account_id = db.selectFrom('accounts').select('id').where('uuid', '=', chosen.uuid);
      await db.updateTable('sessions').set({ account_id }).where('id', '=', cookie.id).execute();
      return ok({ account: chosen });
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

  http.post(
    '/api/password-forgot',
    {
      config: GUESSABLE,
      schema: {
        summary: 'Mail a link to reset a password',
        body: credentials.pick({ username: true }),
        response: answers({}),
      },
    },
    async ({ body: { username } }) => {
      await countAttempt(services, { key: `forgot:${loginKey(username)}`, attempts: 3 });
      await Promise.all([sendResetLink(services, username), setTimeout(RESET_ANSWER_MS)]);
      return ok(
        {},
        'If that login ID exists, a link is on its way to its e-mail address. If none arrives, ask whoever runs the server.',
      );
    },
  );

  http.post(
    '/api/password-reset',
    {
      config: GUESSABLE,
      schema: {
        summary: 'Set a password with a mailed link',
        body: z.strictObject({ token: z.string().max(100), password }),
        response: answers({}),
      },
    },
    async ({ body }) => {
      await resetPassword(services, body.token, body.password);
      return ok({}, 'Your password has been changed. Log in with the new one.');
    },
  );

  http.post(
    '/api/sign-up',
    {
      config: GUESSABLE,
      schema: {
        summary: 'Create an account, if the operator has opened sign-up',
        body: newAccount,
        response: answers(authState.shape),
      },
    },
    async (request, reply) => {
      if (!services.operator.openSignUp)
        throw new Refusal('forbidden', 'Sign-up is closed on this server.');
      await countAttempt(services, { key: `sign-up:${request.ip}`, attempts: 10 });
      return ok(
        await signIn(services, reply, (await createAccount(services, request.body)).userId),
      );
    },
  );
};
