import { addMs, DAY_MS } from '../../../domain/time.ts';
import type { ListingResult } from '../../connectors/connector.ts';
import { write } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { channelActor } from './client.ts';
import { announceProblem } from './health.ts';
import type { ChannelRow } from './queries.ts';

/**
 * A listing that was refused its 0 goes on selling what is not there, so somebody is told. While
 * another from the last day is in that state, they know already. Call it before the results are stored.
 */
export async function announceRefusedZeros(
  services: Services,
  channel: ChannelRow,
  sent: readonly Row<'listings'>[],
  results: readonly ListingResult[],
): Promise<void> {
  const [first] = sent
    .filter(
      ({ target_quantity, remote_quantity }) => target_quantity === 0 && (remote_quantity ?? 0) > 0,
    )
    .flatMap(({ locator, title }) => {
      const reason = results.find((result) => result.locator === locator)?.error;
      return reason === undefined ? [] : `${title} (${locator}): ${reason}`;
    });
  if (first === undefined) return;

  await write(services, channelActor(channel), async (ctx) => {
    const known = await ctx.db
      .selectFrom('listings')
      .select('id')
      .where('channel_id', '=', channel.id)
      .where('error', 'is not', null)
      .where('target_quantity', '=', 0)
      .where('remote_quantity', '>', 0)
      .where('push_version', 'is', null)
      .where('updated_at', '>', addMs(ctx.now, -DAY_MS))
      .executeTakeFirst();
    if (!known)
      await announceProblem(
        ctx,
        channel,
        first,
        `A sold-out listing may still be on sale on ${channel.name}`,
      );
  });
}
