import { addMs, DAY_MS } from '../../../domain/time.ts';
import type { PropertySchema } from '../../../domain/wire/remote-properties.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import { fromJson } from '../../db/columns.ts';
import type { Services } from '../../services.ts';
import type { ChannelRow } from '../channels/queries.ts';
import { propertyClient } from './client.ts';
import { withKnownKeywords } from './keywords.ts';

/** A schema is kept for a day, and beyond that while its channel cannot be asked. */
export async function schemaFor(
  services: Services,
  channel: ChannelRow,
  product_type: string,
): Promise<PropertySchema> {
  const { db } = services.database;
  const now = services.clock().toISOString();
  const key = { channel_id: channel.id, product_type };
  const kept = await db
    .selectFrom('property_schemas')
    .select(['content', 'read_at'])
    .where((eb) => eb.and(key))
    .executeTakeFirst();
  const known = kept && fromJson<PropertySchema>(kept.content);
  if (known && addMs(kept.read_at, DAY_MS) > now) return known;

  let schema: PropertySchema;
  try {
    schema = withKnownKeywords(
      await propertyClient(services, channel).schemaOf(product_type, known),
    );
  } catch (error) {
    if (known && error instanceof ChannelError) return known;
    throw error;
  }
  const fresh = { content: JSON.stringify(schema), read_at: now };
  await db
    .insertInto('property_schemas')
    .values({ account_id: channel.account_id, ...key, ...fresh })
    .onConflict((conflict) => conflict.columns(['channel_id', 'product_type']).doUpdateSet(fresh))
    .execute();
  return schema;
}
