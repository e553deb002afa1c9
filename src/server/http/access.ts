import type { FastifyContextConfig, FastifyRequest } from 'fastify';
import type { Permission } from '../../domain/accounts/permissions.ts';
import { Refusal } from '../../domain/refusal.ts';
import { can, requirePermission, type Actor } from '../context.ts';
import { findTokenSession, type NarrowScope } from '../features/access-tokens/tokens.ts';
import { isMember, type Member } from '../features/accounts/queries.ts';
import { extendSession, findSession, type Session } from '../features/auth/sessions.ts';
import type { Services } from '../services.ts';
import { SESSION_COOKIE } from './cookies.ts';
import { requireCsrfToken } from './csrf.ts';
import type { Http } from './routes.ts';

/**
 * Who may call a route: anyone, a signed-in user, one who has chosen an account, its owner, or a
 * holder of a permission. Commands check any further permission that depends on the input.
 */
export type Access =
  | 'public'
  | 'user'
  | 'member'
  | 'owner'
  | Permission
  | { anyOf: readonly [Permission, ...Permission[]] };

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
    /** By default every method but GET and HEAD needs the CSRF token. */
    csrf?: boolean;
    /** The app calls this by itself, so it is no sign that a person is there. */
    automatic?: boolean;
    /** Not for access tokens. */
    cookieOnly?: boolean;
    /** The narrowest credential that is let in. Without this, only a full token is. */
    openTo?: NarrowScope;
    /** Anyone may walk into the demo, so it must not make this server call out, or let others in. */
    notInDemo?: boolean;
  }
  interface FastifyRequest {
    session: Session | null;
  }
}

/** The signed-in user, who may not have chosen an account yet. */
export function callerOf(request: FastifyRequest): Session {
  if (request.session) return request.session;
  throw new Refusal('not_signed_in', 'You are not logged in.');
}

export function sessionOf(request: FastifyRequest): Session & Member {
  const caller = callerOf(request);
  if (isMember(caller)) return caller;
  throw new Refusal('wrong_user', 'Choose an account first, with /api/set-account.');
}

export function actorOf(request: FastifyRequest): Actor {
  return sessionOf(request).actor;
}

export function refuseInDemo(request: FastifyRequest): void {
  if (callerOf(request).account?.demo)
    throw new Refusal('forbidden', 'The demo shop cannot do this. Create your own account for it.');
}

export function bearerTokenOf(request: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

export function identify(
  services: Services,
  request: FastifyRequest,
): Promise<Session | undefined> {
  const token = bearerTokenOf(request);
  return token === undefined
    ? findSession(services, request.cookies[SESSION_COOKIE])
    : findTokenSession(services, token, request.routeOptions.config.openTo);
}

/** Checks sign-in, CSRF and permission before a request's body is read. */
export function enforceAccess(http: Http, services: Services): void {
  http.decorateRequest('session', null);

  http.addHook('onRoute', ({ method, url, config }) => {
    if (config?.access === undefined) {
      throw new Error(
        `The route ${String(method)} ${url} declares no permission in config.access.`,
      );
    }
  });

  http.addHook('onRequest', async (request, reply) => {
    if (request.is404) return;
    const { config } = request.routeOptions;
    const needsCsrf = config.csrf ?? (request.method !== 'GET' && request.method !== 'HEAD');

    if (config.access === 'public') {
      if (needsCsrf) requireCsrfToken(request);
      return;
    }

    request.session = (await identify(services, request)) ?? null;
    const { cookie } = callerOf(request);
    // A browser never adds a bearer token by itself, so another site cannot forge such a call.
    if (cookie && needsCsrf) requireCsrfToken(request);
    authorise(request, config);
    if (cookie)
      reply.header(
        'x-session-expires',
        config.automatic ? cookie.expiresAt : await extendSession(services, cookie),
      );
  });
}

function authorise(
  request: FastifyRequest,
  { access = 'owner', cookieOnly, notInDemo }: FastifyContextConfig,
): void {
  if (cookieOnly && !callerOf(request).cookie)
    throw new Refusal('forbidden', 'An access token cannot do this. Log in instead.');
  if (notInDemo && request.method !== 'GET') refuseInDemo(request);
  if (access === 'user' || access === 'public') return;

  const session = sessionOf(request);
  if (access === 'member') return;
  if (access === 'owner') {
    if (session.actor.role !== 'owner')
      throw new Refusal('forbidden', "Only the account's owner can do this.");
    return;
  }
  const permissions = typeof access === 'string' ? ([access] as const) : access.anyOf;
  if (!permissions.some((permission) => can(session, permission)))
    requirePermission(session, permissions[0]);
}
