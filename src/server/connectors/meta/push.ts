import { z } from 'zod';
import { formatMoney } from '../../../domain/money.ts';
import { storableText } from '../../../domain/text.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import { identifier } from '../fields.ts';
import { TooLarge, type MetaApi } from './api.ts';

/** Pushes keep to one a minute by themselves. This leaves the rest for properties and split batches. */
const BATCHES = { perSecond: 100 / 3600, burst: 10 };
const UNEXPLAINED = 'Meta did not take the change.';

const remark = z.object({ id: z.string().optional(), message: z.string().default(UNEXPLAINED) });
const remarks = z.array(remark).default([]);

const receipt = z.object({
  handles: z.array(identifier).default([]),
  validation_status: z
    .array(z.object({ retailer_id: z.string(), errors: remarks, warnings: remarks }))
    .default([]),
});

const progress = z.object({
  data: z.array(
    z.object({
      status: z.string(),
      errors: remarks,
      warnings: remarks,
      ids_of_invalid_requests: z.array(z.string()).default([]),
    }),
  ),
});

/** What Meta had to say about a batch's items, by their retailer ids. */
export interface Verdict {
  errors: Map<string, string>;
  warnings: string[];
}

/** Each item has its retailer id as `id`. Meta decides on them later, under the ticket. */
export async function sendBatch(
  api: MetaApi,
  items: { id: string }[],
): Promise<Verdict & { ticket?: string }> {
  await api.tools.pace('batches', BATCHES);
  const payload = {
    item_type: 'PRODUCT_ITEM',
    // Otherwise an update of an item that has been deleted would create it.
    allow_upsert: false,
    requests: items.map((data) => ({ method: 'UPDATE', data })),
  };
  const { handles, validation_status } = await api.post('/items_batch', payload, receipt);
  const errors = new Map(
    validation_status.flatMap(({ retailer_id, errors: [first] }) =>
      first ? [[retailer_id, storableText(first.message, 300)] as const] : [],
    ),
  );
  if (handles.length === 0)
    for (const { id } of items) if (!errors.has(id)) errors.set(id, UNEXPLAINED);
  const warnings = validation_status.flatMap((each) => each.warnings.map(({ message }) => message));
  return { ticket: handles.length > 0 ? JSON.stringify(handles) : undefined, errors, warnings };
}

/** Undefined until every part of the batch is finished. */
export async function verdictOn(api: MetaApi, ticket: string): Promise<Verdict | undefined> {
  const verdict: Verdict = { errors: new Map(), warnings: [] };
  for (const handle of z.array(z.string()).parse(JSON.parse(ticket))) {
    const query = { handle, load_ids_of_invalid_requests: 'true' };
    const [state] = (await api.get('/check_batch_request_status', query, progress)).data;
    if (state?.status !== 'finished') return undefined;
    // The errors may be only a sample, while the ids are complete.
    for (const id of state.ids_of_invalid_requests) verdict.errors.set(id, UNEXPLAINED);
    for (const { id, message } of state.errors)
      if (id !== undefined) verdict.errors.set(id, storableText(message, 300));
    verdict.warnings.push(...state.warnings.map(({ message }) => message));
  }
  return verdict;
}

export async function pushListings(
  api: MetaApi,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const items = updates.map(({ locator, reference, quantity, price }) => ({
    id: locator,
    quantity_to_sell_on_facebook: quantity,
    availability: quantity > 0 ? 'in stock' : 'out of stock',
    price: price === undefined ? undefined : `${formatMoney(price)} ${reference.currency ?? ''}`,
  }));
  try {
    const { ticket, errors } = await sendBatch(api, items);
    return updates.map(({ locator }) =>
      errors.has(locator) ? { locator, error: errors.get(locator) } : { locator, ticket },
    );
  } catch (error) {
    // Meta names a faulty item inside a 200. Any other refusal is of the catalogue, and halving would only use up its batches.
    if (!isFault(error, 'refused') || error instanceof TooLarge) throw error;
    throw new ChannelError('credentials', error.message);
  }
}

export async function refusalsIn(
  api: MetaApi,
  ticket: string,
): Promise<ListingResult[] | undefined> {
  const verdict = await verdictOn(api, ticket);
  return verdict && Array.from(verdict.errors, ([locator, error]) => ({ locator, error }));
}
