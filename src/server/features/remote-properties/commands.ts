import { checkEdits } from '../../../domain/properties/check.ts';
import { fieldsOf } from '../../../domain/properties/fields.ts';
import { changesTo, partOf, tidyEdits } from '../../../domain/properties/values.ts';
import { invalidField, invalidFields, Refusal } from '../../../domain/refusal.ts';
import type {
  Attributes,
  Issue,
  PropertyEdits,
  PropertyReport,
} from '../../../domain/wire/remote-properties.ts';
import { explained } from '../../connectors/channel-error.ts';
import { read, requirePermission, write, type Actor, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Services } from '../../services.ts';
import { logEntry } from '../channels/health.ts';
import { addressOf, propertyClient } from './client.ts';
import { placedListing, updateRow, type Placed } from './queries.ts';
import { reportsOf } from './reports.ts';
import { schemaFor } from './schemas.ts';

interface Draft extends Placed {
  report: PropertyReport;
  edits: Attributes;
  /** What the schema has against the edits. */
  faults: Issue[];
}

/** Narrows what was given to what differs from the report that was edited, and checks it. */
async function draftOf(
  services: Services,
  actor: Actor,
  listingId: number,
  { productType, attributes, pairing }: PropertyEdits,
): Promise<Draft> {
  requirePermission({ actor }, 'ListingEdit');
  const { reports, ...placed } = await read(services, actor, async (ctx) => ({
    ...(await placedListing(ctx, listingId)),
    reports: await reportsOf(ctx, listingId),
  }));
  const report = reports.find((each) => each.pairing === (pairing ?? each.pairing));
  if (!report) throw invalidField('pairing', 'Request a fresh report of this listing first.');
  if (report.productType !== productType)
    throw invalidField('productType', `This listing's type is ${report.productType}.`);

  const fields = fieldsOf(await explained(() => schemaFor(services, placed.channel, productType)));
  // Compared before tidying too, which could make an untouched property look edited.
  const touched = changesTo(report.attributes, attributes);
  const edits = changesTo(report.attributes, tidyEdits(fields, touched));
  return { ...placed, report, edits, faults: checkEdits(fields, report, edits) };
}

/** Checks edits against the schema and then, where it offers that, with the channel. Changes nothing. */
export async function validateUpdate(
  services: Services,
  actor: Actor,
  listingId: number,
  given: PropertyEdits,
): Promise<Issue[]> {
  const { listing, channel, report, edits, faults } = await draftOf(
    services,
    actor,
    listingId,
    given,
  );
  if (faults.length > 0 || Object.keys(edits).length === 0) return faults;
  const change = { listing: addressOf(listing), live: report, edits };
  return explained(async () => (await propertyClient(services, channel).preview?.(change)) ?? []);
}

/** A draft may be faulty. It replaces the listing's last update, even one that is on its way. */
export async function saveDraft(
  services: Services,
  actor: Actor,
  listingId: number,
  given: PropertyEdits,
): Promise<void> {
  const draft = await draftOf(services, actor, listingId, given);
  await write(services, actor, (ctx) =>
    Object.keys(draft.edits).length > 0
      ? storeUpdate(ctx, draft, 'draft')
      : discardUpdate(ctx, listingId),
  );
}

export async function sendUpdate(
  services: Services,
  actor: Actor,
  listingId: number,
  given: PropertyEdits,
): Promise<void> {
  const draft = await draftOf(services, actor, listingId, given);
  const { listing, channel, edits, faults } = draft;
  if (faults.length > 0)
    throw invalidFields(
      Object.fromEntries(faults.map(({ field = 'attributes', message }) => [field, [message]])),
    );
  if (Object.keys(edits).length === 0)
    throw invalidField('attributes', 'Nothing differs from what the channel has.');
  if (channel.paused === 1 || channel.awaits_sign_in === 1)
    throw new Refusal('channel_unavailable', 'The channel is paused, or waits for a sign-in.');

  await write(services, actor, async (ctx) => {
    await storeUpdate(ctx, draft, 'sending');
    const entry = `${actor.name} sent new properties for listing ${listing.locator}.`;
    await logEntry(ctx, channel.id, 'info', entry);
    ctx.enqueue({ name: 'channel.push', channelId: channel.id });
  });
}

export async function discardUpdate(ctx: WriteContext, listingId: number): Promise<void> {
  requirePermission(ctx, 'ListingEdit');
  await placedListing(ctx, listingId);
  await ctx.db.deleteFrom('property_updates').where('listing_id', '=', listingId).execute();
}

async function storeUpdate(
  ctx: WriteContext,
  { listing, report, edits }: Draft,
  status: 'draft' | 'sending',
): Promise<void> {
  await placedListing(ctx, listing.id);
  // A property that was already in a draft was edited as it stood then, whatever has been read since.
  const last = await updateRow(ctx, listing.id);
  const isUnsent = last?.status === 'draft' || last?.status === 'refused';
  const seenBefore = isUnsent ? fromJson<Attributes>(last.seen) : {};
  const seen = Object.keys(edits).map((name) => [
    name,
    partOf(Object.hasOwn(seenBefore, name) ? seenBefore : report.attributes, name) ?? null,
  ]);

  const columns = {
    version: ctx.version,
    status,
    product_type: report.productType,
    edits: JSON.stringify(edits),
    seen: JSON.stringify(Object.fromEntries(seen)),
    issues: '[]',
    ticket: null,
    tries: 0,
    due_at: status === 'sending' ? ctx.now : null,
    sent_at: status === 'sending' ? ctx.now : (last?.sent_at ?? null),
  };
  await ctx.db
    .insertInto('property_updates')
    .values({
      account_id: ctx.accountId,
      channel_id: listing.channel_id,
      listing_id: listing.id,
      ...columns,
    })
    .onConflict((conflict) => conflict.column('listing_id').doUpdateSet(columns))
    .execute();
}
