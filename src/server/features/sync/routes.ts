import { gunzipSync } from 'node:zlib';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../../../domain/refusal.ts';
import { pullPage, pullRequest, pushAnswer, pushRequest } from '../../../domain/wire/sync.ts';
import { read, type Actor } from '../../context.ts';
import { sessionOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { runMutation } from './mutations.ts';
import { isLongPull, shortPull } from './pull-answer.ts';
import { push } from './push.ts';
import { withReadAhead } from './read-ahead.ts';

/** Another tab may have signed somebody else in. One person's changes must never go out under another's name. */
export function namedCaller(
  request: FastifyRequest,
  named: { accountId: string; userId: string },
): Actor {
  const { user, account, actor } = sessionOf(request);
  if (named.userId === user.uuid && named.accountId === account.uuid) return actor;
  const field = named.userId === user.uuid ? 'accountId' : 'userId';
  throw new Refusal('wrong_user', `The ${field} is not that of whoever is logged in now.`);
}

/** The body for an answer that is in gzip already. */
function zipped(reply: FastifyReply, bytes: Uint8Array): Buffer {
  if (!/\bgzip\b(?!;\s*q=0(\.0*)?(,|$))/.test(reply.request.headers['accept-encoding'] ?? ''))
    return gunzipSync(bytes);
  void reply.header('content-encoding', 'gzip');
  return Buffer.from(bytes);
}

export const syncRoutes: Routes = (http, services) => {
  const longPage = withReadAhead((actor, body) => services.heavyReads.run('pull', actor, body));

  http.post(
    '/api/sync/push',
    {
      config: { access: 'member' },
      schema: {
        summary: 'Run queued commands in order, each at most once. Each needs its own permission',
        body: pushRequest,
        response: answers(pushAnswer.shape),
      },
    },
    async (request) =>
      ok({
        results: await push(
          services,
          namedCaller(request, request.body),
          request.body.mutations,
          runMutation,
        ),
      }),
  );

  http.post(
    '/api/sync/pull',
    {
      config: { access: 'member', automatic: true },
      schema: {
        summary: 'A page of the rows that changed after a cursor, less what the user may not see',
        body: pullRequest,
        response: answers(pullPage.shape),
      },
    },
    async (request, reply) => {
      const actor = namedCaller(request, request.body);
      const answer = isLongPull(request.body)
        ? zipped(reply, (await longPage(actor, request.body)).gzip)
        : await read(services, actor, (ctx) => shortPull(ctx, request.body));
      // Sent as it is: checking thousands of rows against the schema again would double the time.
      return reply.type('application/json; charset=utf-8').send(answer as never);
    },
  );
};
