import type { FastifyReply } from 'fastify';
import { notFound } from '../../../domain/refusal.ts';
import type { AuthState } from '../../../domain/wire/auth.ts';
import { cookieOptions, SESSION_COOKIE } from '../../http/cookies.ts';
import { issueCsrfToken } from '../../http/csrf.ts';
import type { Services } from '../../services.ts';
import { accountIdsOf } from '../accounts/queries.ts';
import { deviceName } from './device-name.ts';
import { endSession, findSession, startSession } from './sessions.ts';

export function describeSignIn({ user, account, accounts }: AuthState): AuthState {
  return { user, account, accounts };
}

/** Replaces whatever sign-in the browser had with one for this user. A sole account is chosen for them. */
export async function signIn(
  services: Services,
  reply: FastifyReply,
  userId: number,
  remember = false,
): Promise<AuthState> {
  const { request } = reply;
  const [first = null, second] = await accountIdsOf(services.database.db, userId);
  await endSession(services, request.cookies[SESSION_COOKIE]);
  const accountId = second === undefined ? first : null;
  const token = await startSession(services, {
    userId,
    accountId,
    remember,
    device: deviceName(request.headers['user-agent']),
  });
  const session = await findSession(services, token);
  if (!session) throw notFound('account');

  // The cookie outlives a closed browser, so that the service worker can still send. The server
  // decides when the sign-in ends.
  reply.setCookie(SESSION_COOKIE, token, cookieOptions(request));
  reply.header('x-session-expires', session.cookie?.expiresAt);
  issueCsrfToken(request, reply);
  return describeSignIn(session);
}
