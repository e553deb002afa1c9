import type { FastifyRequest } from 'fastify';
import type { Permission } from '../../domain/permissions.ts';
import { Refusal } from '../../domain/refusal.ts';
import { can, requirePermission, type Actor } from '../context.ts';
import { extendSession, findSession, type Session } from '../features/auth/sessions.ts';
import type { Services } from '../services.ts';
import { SESSION_COOKIE } from './cookies.ts';
import { requireCsrfToken } from './csrf.ts';
import type { Http } from './routes.ts';

/** Who may call a route. Commands check any further permission that depends on the input. */
export type Access =
  'public' | 'member' | Permission | { anyOf: readonly [Permission, ...Permission[]] };

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
    /** By default every method but GET and HEAD needs the CSRF token. */
    csrf?: boolean;
    /** The app calls this by itself, so it is no sign that a person is there. */
    automatic?: boolean;
  }
  interface FastifyRequest {
    session: Session | null;
  }
}

export function sessionOf(request: FastifyRequest): Session {
  if (request.session) return request.session;
  throw new Refusal('not_signed_in', 'You are not logged in.');
}

export function actorOf(request: FastifyRequest): Actor {
  return sessionOf(request).actor;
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
    const { access = 'member', automatic, csrf } = request.routeOptions.config;
    const needsCsrf = csrf ?? (request.method !== 'GET' && request.method !== 'HEAD');

    if (access === 'public') {
      if (needsCsrf) requireCsrfToken(request);
      return;
    }

    request.session = (await findSession(services, request.cookies[SESSION_COOKIE])) ?? null;
    const session = sessionOf(request);
    if (needsCsrf) requireCsrfToken(request);
    if (access !== 'member')
      requireAny(session, typeof access === 'string' ? [access] : access.anyOf);

    const { expiresAt } = automatic ? session : await extendSession(services, session);
    reply.header('x-session-expires', expiresAt);
  });
}

function requireAny(session: Session, permissions: readonly [Permission, ...Permission[]]): void {
  if (!permissions.some((permission) => can(session, permission)))
    requirePermission(session, permissions[0]);
}
