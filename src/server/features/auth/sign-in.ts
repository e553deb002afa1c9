import type { FastifyReply, FastifyRequest } from 'fastify';
import { notFound } from '../../../domain/refusal.ts';
import type { SignedIn } from '../../../domain/wire/auth.ts';
import { cookieOptions, SESSION_COOKIE } from '../../http/cookies.ts';
import { issueCsrfToken } from '../../http/csrf.ts';
import type { Services } from '../../services.ts';
import type { MemberIds } from '../accounts/commands.ts';
import type { Member } from '../accounts/queries.ts';
import { endSession, findSession, startSession } from './sessions.ts';

export function describeSignIn({ user, account }: Member): SignedIn {
  return { user, account, accounts: [account] };
}

/** Replaces whatever sign-in the browser had with one for this member. */
export async function signIn(
  services: Services,
  request: FastifyRequest,
  reply: FastifyReply,
  { remember, ...member }: MemberIds & { remember: boolean },
): Promise<SignedIn> {
  await endSession(services, request.cookies[SESSION_COOKIE]);
  const token = await startSession(services, member, remember);
  const session = await findSession(services, token);
  if (!session) throw notFound('account');

  // The cookie outlives a closed browser, so that the service worker can still send. The server
  // decides when the sign-in ends.
  reply.setCookie(SESSION_COOKIE, token, cookieOptions(request));
  reply.header('x-session-expires', session.expiresAt);
  issueCsrfToken(request, reply);
  return describeSignIn(session);
}
