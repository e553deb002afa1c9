import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { notFound } from '../../../domain/refusal.ts';
import { uuid } from '../../../domain/wire/auth.ts';
import { callerOf } from '../../http/access.ts';
import type { Session } from '../auth/sessions.ts';

/** A stolen access token must not be able to turn itself into a lasting sign-in. */
export const OWN_USER = { access: 'user', cookieOnly: true, notInDemo: true } as const;

export const userParams = z.object({ id: uuid });

/** Nobody reaches another person's profile, not even an owner: it spans their other accounts. */
export function ownUser(request: FastifyRequest & { params: { id: string } }): Session {
  const caller = callerOf(request);
  if (caller.user.uuid !== request.params.id) throw notFound('user');
  return caller;
}
