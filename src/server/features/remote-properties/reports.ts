import { fieldsOf } from '../../../domain/properties/fields.ts';
import { partOf } from '../../../domain/properties/values.ts';
import { notFound } from '../../../domain/refusal.ts';
import type {
  Issue,
  ListingReport,
  LiveProperties,
  PropertyReport,
  PropertySchema,
} from '../../../domain/wire/remote-properties.ts';
import type { PropertyClient, Reading } from '../../connectors/properties.ts';
import { write, type ReadContext, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { channelActor } from '../channels/client.ts';
import { listingRow } from '../listings/queries.ts';
import { touchProducts } from '../listings/targets.ts';
import { addressOf } from './client.ts';
import type { Placed } from './queries.ts';
import { schemaFor } from './schemas.ts';

const KEPT_REPORTS = 10;

/** Newest first. */
export async function reportsOf(ctx: ReadContext, listingId: number): Promise<PropertyReport[]> {
  const rows = await ctx.db
    .selectFrom('property_reports')
    .select(['id', 'content', 'read_at'])
    .where('listing_id', '=', listingId)
    .orderBy('id', 'desc')
    .execute();
  return rows.map(({ id, content, read_at }) => ({
    ...fromJson<LiveProperties>(content),
    pairing: id,
    date: read_at,
  }));
}

export async function loadReport(
  ctx: ReadContext,
  listing: Row<'listings'>,
  pairing?: number,
): Promise<ListingReport> {
  const reports = await reportsOf(ctx, listing.id);
  const report = reports.find((each) => each.pairing === (pairing ?? each.pairing));
  if (!report && pairing !== undefined) throw notFound('report');
  const { attributes = null, ...rest } = report ?? {};
  const available = reports.map((each) => ({ pairing: each.pairing, date: each.date }));
  return { ...rest, properties: attributes, available };
}

/** Reads a listing from its channel, and keeps that as its newest report. */
export async function freshReport(
  services: Services,
  { listing, channel }: Placed,
  client: PropertyClient,
): Promise<LiveProperties> {
  const read = await client.read(addressOf(listing));
  const schema = await schemaFor(services, channel, read.productType);
  const live = { ...read, issues: read.issues ?? omissions(read, schema) };
  await write(services, channelActor(channel), (ctx) => keepReport(ctx, listing.id, live));
  return live;
}

/** Where a platform reports no issues, its schema can still tell what it will ask for. */
function omissions({ attributes, varying }: Reading, schema: PropertySchema): Issue[] {
  return [...fieldsOf(schema)]
    .filter(([name, { required }]) => required && !varying.includes(name))
    .filter(([name]) => partOf(attributes, name) === undefined)
    .map(([name]) => ({
      severity: 'warning',
      field: name,
      message: 'This type of listing requires it, and it has no value.',
    }));
}

/** A reading that finds nothing new only renews the date of the last. */
async function keepReport(
  ctx: WriteContext,
  listingId: number,
  live: LiveProperties,
): Promise<void> {
  const listing = await listingRow(ctx, listingId);
  const content = JSON.stringify(live);
  const kept = await ctx.db
    .selectFrom('property_reports')
    .select(['id', 'content'])
    .where('listing_id', '=', listingId)
    .orderBy('id', 'desc')
    .execute();
  const [last] = kept;
  if (last?.content === content) {
    const renewal = ctx.db.updateTable('property_reports').set({ read_at: ctx.now });
    await renewal.where('id', '=', last.id).execute();
    return;
  }

  await ctx.db
    .insertInto('property_reports')
    .values({ account_id: ctx.accountId, listing_id: listingId, content, read_at: ctx.now })
    .execute();
  for (const { id } of kept.slice(KEPT_REPORTS - 1))
    await ctx.db.deleteFrom('property_reports').where('id', '=', id).execute();
  await ctx.db
    .updateTable('listings')
    .set({ report_issues: live.issues.length })
    .where('id', '=', listingId)
    .execute();
  await touchProducts(ctx, [listing.product_id]);
}
