import { z } from 'zod';
import { notFound } from '../../../domain/refusal.ts';
import { explained } from '../../connectors/channel-error.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { write } from '../../context.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import type { Services } from '../../services.ts';
import { eraseBuyerData } from '../orders/erase-due.ts';
import { orderByExternalId } from '../orders/queries.ts';
import { channelActor, clientFor } from './client.ts';
import { logEntry } from './health.ts';
import { channelByToken, type ChannelRow } from './queries.ts';

const PATH = '/api/account-deletion/:token';
const config = { access: 'public', csrf: false } as const;
const params = z.object({ token: z.string().regex(/^[\w-]+$/) });

export function accountDeletionUrl({ addresses }: Services, { webhook_token }: ChannelRow): string {
  return (addresses.public ?? addresses.local ?? '') + PATH.replace(':token', webhook_token);
}

/** Where a platform says that a buyer has closed their account. The unguessable address is the credential. */
export const accountDeletionRoutes: Routes = (http, services) => {
  function find(
    token: string,
  ): Promise<[ChannelRow, NonNullable<ChannelClient['accountDeletion']>]> {
    return explained(async () => {
      const channel = await channelByToken(services.database.db, token);
      const deletion = channel && clientFor(services, channel).accountDeletion;
      if (!deletion) throw notFound('address');
      return [channel, deletion];
    });
  }

  http.get(
    PATH,
    {
      config,
      schema: {
        summary: 'Proves to eBay that this address for account-deletion notices is ours',
        params,
        querystring: z.object({ challenge_code: z.string().max(200) }),
        response: { 200: z.object({ challengeResponse: z.string() }) },
      },
    },
    async (request) => {
      const [channel, { answerChallenge }] = await find(request.params.token);
      return {
        challengeResponse: answerChallenge(
          request.query.challenge_code,
          accountDeletionUrl(services, channel),
        ),
      };
    },
  );

  http.post(
    PATH,
    {
      config,
      schema: {
        summary: "Erases the buyer's data from the channel's orders",
        params,
        body: z.looseObject({}),
        response: answers({}),
      },
    },
    async (request) => {
      const [channel, { ordersIn }] = await find(request.params.token);
      // eBay tells every app of every buyer, so nearly all notices are about strangers.
      const externalIds = await ordersIn(request.body);
      if (externalIds.length === 0) return ok({});
      await write(services, channelActor(channel), async (ctx) => {
        for (const externalId of externalIds) {
          const order = await orderByExternalId(ctx, channel.id, externalId);
          if (order?.erased_at === null) await eraseBuyerData(ctx, order.id);
        }
        await logEntry(
          ctx,
          channel.id,
          'info',
          'A buyer closed their account, and their data was erased.',
        );
      });
      return ok({});
    },
  );
};
