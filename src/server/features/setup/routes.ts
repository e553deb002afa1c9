import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { authState, newAccount, setupState } from '../../../domain/wire/auth.ts';
import { SESSION_COOKIE } from '../../http/cookies.ts';
import { answers, GUESSABLE, ok, type Http } from '../../http/routes.ts';
import { isLoopback } from '../../loopback.ts';
import type { Services } from '../../services.ts';
import { canResetByMail } from '../auth/password-reset.ts';
import { findSession } from '../auth/sessions.ts';
import { signIn } from '../auth/sign-in.ts';
import type { FirstRun, Visitor } from './first-run.ts';

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip', 'via'];
const code = z.string().max(100).optional();

/** A proxy also connects from loopback, and so does a web page whose host name was pointed at it. */
function visitorOf(request: FastifyRequest, given?: string): Visitor {
  const direct = PROXY_HEADERS.every((name) => request.headers[name] === undefined);
  const local = isLoopback(request.socket.remoteAddress ?? '') && isLoopback(request.hostname);
  return { onLoopback: direct && local, code: given };
}

export function setupRoutes(http: Http, services: Services, firstRun: FirstRun): void {
  http.get(
    '/api/setup',
    {
      config: { access: 'public' },
      schema: { summary: 'What the first page may offer', response: answers(setupState.shape) },
    },
    async (request) => {
      const session = await findSession(services, request.cookies[SESSION_COOKIE]);
      return ok({
        ...(await firstRun.state(visitorOf(request))),
        signedIn: session !== undefined,
        signUp: services.operator.openSignUp ?? false,
        passwordReset: await canResetByMail(services),
      });
    },
  );

  http.post(
    '/api/setup',
    {
      config: GUESSABLE,
      schema: {
        summary: 'Create the first account and sign in as its owner',
        body: newAccount.extend({ code }),
        response: answers(authState.shape),
      },
    },
    async (request, reply) => {
      const { code: given, ...account } = request.body;
      const owner = await firstRun.createFirstAccount(visitorOf(request, given), account);
      return ok(await signIn(services, reply, owner.userId));
    },
  );

  http.post(
    '/api/demo',
    {
      config: GUESSABLE,
      schema: {
        summary: 'Sign in to the demo shop',
        body: z.strictObject({ code }),
        response: answers(authState.shape),
      },
    },
    async (request, reply) => {
      const owner = await firstRun.enterDemo(visitorOf(request, request.body.code));
      return ok(await signIn(services, reply, owner.userId));
    },
  );
}
