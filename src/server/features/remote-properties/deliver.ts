import type { Updateable } from 'kysely';
import { backoffMs } from '../../../domain/backoff.ts';
import { isSame, partOf, shows } from '../../../domain/properties/values.ts';
import { addMs, MINUTE_MS, SECOND_MS } from '../../../domain/time.ts';
import type { Attributes, Issue, LiveProperties } from '../../../domain/wire/remote-properties.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { issueOf, type PropertyClient } from '../../connectors/properties.ts';
import { read, write, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Tables } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { channelActor } from '../channels/client.ts';
import { logEntry } from '../channels/health.ts';
import type { Tally } from '../channels/push-tally.ts';
import type { ChannelRow } from '../channels/queries.ts';
import { listingRow } from '../listings/queries.ts';
import { notify } from '../notifications/notify.ts';
import { addressOf } from './client.ts';
import type { Placed, UpdateRow } from './queries.ts';
import { freshReport } from './reports.ts';

const RETRY_RANGE = { firstMs: 5 * SECOND_MS, longestMs: 15 * MINUTE_MS };
/** About an hour of tries, or of looks. */
const MAX_TRIES = 12;

const CHANGED_MEANWHILE =
  'It was changed on the channel after you edited it, so nothing was sent. Compare the two, then send again.';

type Progress = Omit<Updateable<Tables['property_updates']>, 'issues'> & { issues?: Issue[] };

/**
 * Takes a channel's next due update one step on, and returns how many it took. It runs between
 * pushes, so that neither overwrites the other, and keeps its failures to itself, so that it delays none.
 */
export async function advanceNextUpdate(
  services: Services,
  channel: ChannelRow,
  { properties: client }: ChannelClient,
  tally: Tally,
  signal: AbortSignal,
): Promise<number> {
  if (!client || tally.seemsDown) return 0;
  const actor = channelActor(channel);
  const due = await read(services, actor, async (ctx) => {
    const update = await ctx.db
      .selectFrom('property_updates')
      .selectAll()
      .where('channel_id', '=', channel.id)
      .where('due_at', '<=', ctx.now)
      .orderBy('due_at')
      .limit(1)
      .executeTakeFirst();
    return update && { update, listing: await listingRow(ctx, update.listing_id) };
  });
  if (!due) return 0;

  const { update, listing } = due;
  const step = update.status === 'sending' ? send : lookForResult;
  const placed = { listing, channel };
  let progress: Progress;
  try {
    progress = await step(services, placed, client, update);
    tally.answered();
  } catch (error) {
    if (signal.aborted || !(error instanceof ChannelError)) throw error;
    if (error.fault !== 'refused') tally.failed(error);
    progress = afterFailure(services, update, error);
  }
  await write(services, actor, (ctx) => record(ctx, placed, update, progress));
  return 1;
}

/** The edits that the channel does not show. */
function outstanding(update: UpdateRow, { attributes }: LiveProperties): [string, unknown][] {
  return Object.entries(fromJson<Attributes>(update.edits)).filter(
    ([name, value]) => !shows(partOf(attributes, name), value),
  );
}

async function send(
  services: Services,
  placed: Placed,
  client: PropertyClient,
  update: UpdateRow,
): Promise<Progress> {
  const live = await freshReport(services, placed, client);
  if (live.productType !== update.product_type)
    return refused([issueOf('error', "The listing's type has changed on the channel.")]);
  // After a lost answer, some or all of it is there already.
  const edits = Object.entries(fromJson<Attributes>(update.edits)).filter(
    ([name, value]) => !isSame(partOf(live.attributes, name), value),
  );
  if (edits.length === 0) return { status: 'applied', issues: [] };

  const seen = fromJson<Attributes>(update.seen);
  const overtaken = edits
    .map(([name]) => [name, partOf(live.attributes, name) ?? null] as const)
    .filter(([name, value]) => !isSame(value, partOf(seen, name)));
  if (overtaken.length > 0)
    return {
      ...refused(overtaken.map(([name]) => issueOf('error', CHANGED_MEANWHILE, name))),
      seen: JSON.stringify({ ...seen, ...Object.fromEntries(overtaken) }),
    };

  const change = { listing: addressOf(placed.listing), live, edits: Object.fromEntries(edits) };
  const { issues, ticket = null } = await client.send(change);
  if (hasError(issues)) return refused(issues);
  return { status: 'waiting', issues, ticket, tries: 0, due_at: services.clock().toISOString() };
}

/** A channel may accept a change and show it minutes later, or never. */
async function lookForResult(
  services: Services,
  placed: Placed,
  client: PropertyClient,
  update: UpdateRow,
): Promise<Progress> {
  if (update.ticket !== null) {
    const issues = await client.outcomeOf?.(update.ticket);
    if (!issues) return later(services, update) ?? { status: 'unconfirmed' };
    if (hasError(issues)) return refused(issues);
    return { issues, ticket: null, due_at: update.due_at };
  }
  const missing = outstanding(update, await freshReport(services, placed, client));
  if (missing.length === 0) return { status: 'applied' };
  const issues = missing.map(([name]) => issueOf('warning', 'It shows another value.', name));
  return later(services, update) ?? { status: 'unconfirmed', issues };
}

function afterFailure(services: Services, update: UpdateRow, error: ChannelError): Progress {
  const isSending = update.status === 'sending';
  const retry = error.fault === 'unavailable' && later(services, update, error.retryAfterMs);
  if (retry) return isSending ? { ...retry, issues: [issueOf('warning', error.message)] } : retry;
  const issues = [issueOf('error', error.message)];
  return isSending ? refused(issues) : { status: 'unconfirmed', issues };
}

/** Undefined once it has been tried enough. */
function later({ clock }: Services, { tries }: UpdateRow, waitMs?: number): Progress | undefined {
  if (tries >= MAX_TRIES) return undefined;
  const delayMs = waitMs ?? backoffMs(tries + 1, RETRY_RANGE, Math.random());
  return { tries: tries + 1, due_at: addMs(clock().toISOString(), delayMs) };
}

function refused(issues: Issue[]): Progress {
  return { status: 'refused', issues };
}

function hasError(issues: Issue[]): boolean {
  return issues.some(({ severity }) => severity === 'error');
}

async function record(
  ctx: WriteContext,
  { listing, channel }: Placed,
  update: UpdateRow,
  { issues, ...progress }: Progress,
): Promise<void> {
  const stored = await ctx.db
    .updateTable('property_updates')
    .set({ due_at: null, ...progress, issues: issues && JSON.stringify(issues) })
    .where('id', '=', update.id)
    // What a person has saved since stands.
    .where('version', '=', update.version)
    .returning('id')
    .executeTakeFirst();
  ctx.emit({ type: 'channel-update', id: channel.id });
  if (!stored || (progress.status !== 'refused' && progress.status !== 'unconfirmed')) return;

  const text = `${channel.name} does not show all the new properties of ${listing.title}.`;
  const path = `/products/remote-update/${channel.id}/${encodeURIComponent(listing.locator)}`;
  await logEntry(ctx, channel.id, 'problem', text);
  await notify(ctx, {
    type: 'warning',
    title: 'A listing was not updated',
    text,
    link: { path, label: 'See why' },
    audience: 'ListingEdit',
  });
}
