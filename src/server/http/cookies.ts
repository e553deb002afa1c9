import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyRequest } from 'fastify';

export const SESSION_COOKIE = 'packhouse_session';
export const CSRF_COOKIE = 'packhouse_csrf';

/** The longest that browsers keep a cookie. */
const MAX_AGE_SECONDS = 400 * 24 * 60 * 60;

/** Needs no --trust-proxy: a caller who falsely claims HTTPS harms nobody else. */
export function isSecure(request: FastifyRequest): boolean {
  return request.protocol === 'https' || request.headers['x-forwarded-proto'] === 'https';
}

export function cookieOptions(request: FastifyRequest): CookieSerializeOptions {
  const secure = isSecure(request);
  return { path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge: MAX_AGE_SECONDS };
}
