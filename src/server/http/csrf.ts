import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../../domain/refusal.ts';
import { randomToken, sameSecret, sha256 } from '../secrets.ts';
import { cookieOptions, CSRF_COOKIE } from './cookies.ts';

const CSRF_HEADER = 'x-csrf-token';

/** The token follows from a cookie that scripts cannot read, so every tab gets the same one. */
export function issueCsrfToken(request: FastifyRequest, reply: FastifyReply): void {
  const secret = request.cookies[CSRF_COOKIE] ?? randomToken();
  reply.setCookie(CSRF_COOKIE, secret, cookieOptions(request)).header(CSRF_HEADER, sha256(secret));
}

export function requireCsrfToken(request: FastifyRequest): void {
  const secret = request.cookies[CSRF_COOKIE];
  const token = request.headers[CSRF_HEADER];
  if (secret !== undefined && typeof token === 'string' && sameSecret(token, sha256(secret)))
    return;
  throw new Refusal(
    'csrf_expired',
    'The x-csrf-token header is missing or out of date. Get one from /api/csrf-refresh.',
  );
}
