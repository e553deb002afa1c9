import { sql } from 'kysely';
import { notFound } from '../../../domain/refusal.ts';
import type {
  Attributes,
  EditableListing,
  Issue,
  PropertyUpdate,
} from '../../../domain/wire/remote-properties.ts';
import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { channelRow, type ChannelRow } from '../channels/queries.ts';
import { listingRow, listingsByLocator } from '../listings/queries.ts';
import { reportsOf } from './reports.ts';

const LISTINGS_SHOWN = 50;

export type UpdateRow = Row<'property_updates'>;

export interface Placed {
  listing: Row<'listings'>;
  channel: ChannelRow;
}

export async function placedListing(ctx: ReadContext, id: number): Promise<Placed> {
  const listing = await listingRow(ctx, id);
  return { listing, channel: await channelRow(ctx, listing.channel_id) };
}

export async function listingAt(
  ctx: ReadContext,
  { channel, locator }: { channel: number; locator: string },
): Promise<Row<'listings'>> {
  const { id } = await channelRow(ctx, channel);
  const listing = (await listingsByLocator(ctx, id, [locator])).get(locator);
  if (!listing) throw notFound('listing');
  return listing;
}

export function updateRow(ctx: ReadContext, listingId: number): Promise<UpdateRow | undefined> {
  return ctx.db
    .selectFrom('property_updates')
    .selectAll()
    .where('listing_id', '=', listingId)
    .executeTakeFirst();
}

export async function loadUpdate(
  ctx: ReadContext,
  { id, product_id, title }: Row<'listings'>,
): Promise<PropertyUpdate> {
  const update = await updateRow(ctx, id);
  return {
    id,
    product_id,
    title,
    productType: update?.product_type ?? (await reportsOf(ctx, id))[0]?.productType ?? null,
    attributes: update ? fromJson<Attributes>(update.edits) : {},
    status: update?.status ?? null,
    issues: update ? fromJson<Issue[]>(update.issues) : [],
    sentAt: update?.sent_at ?? null,
  };
}

/** Those with an unfinished update come first, then those with issues. */
export async function findListings(
  ctx: ReadContext,
  channelId: number,
  search: string,
): Promise<EditableListing[]> {
  const { id } = await channelRow(ctx, channelId);
  const pattern = `%${search.replace(/[\\%_]/g, '\\$&')}%`;
  const rows = await ctx.db
    .selectFrom('listings')
    .leftJoin('property_updates', 'property_updates.listing_id', 'listings.id')
    .select(['listings.id', 'locator', 'sku', 'title', 'report_issues', 'status'])
    .where('listings.channel_id', '=', id)
    .where((eb) =>
      eb.or(
        (['title', 'sku', 'locator'] as const).map(
          (column) => sql<boolean>`lower(${eb.ref(column)}) like lower(${pattern}) escape '\\'`,
        ),
      ),
    )
    .orderBy(sql`case when status <> 'applied' then 0 when report_issues > 0 then 1 else 2 end`)
    .orderBy('title')
    .limit(LISTINGS_SHOWN)
    .execute();
  return rows.map(({ report_issues, ...row }) => ({
    ...row,
    has_remote_issues: Boolean(report_issues),
  }));
}
