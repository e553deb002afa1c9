import { z } from 'zod';
import { formatMoney, type Mills } from '../../../domain/money.ts';
import { storableText } from '../../../domain/text.ts';
import { isFault } from '../channel-error.ts';
import type { ListingResult, ListingUpdate } from '../connector.ts';
import { withQuery } from '../http.ts';
import type { AmazonApi } from './api.ts';

const offer = z.looseObject({
  marketplace_id: z.string().optional(),
  audience: z.string().optional(),
});
const item = z.object({
  attributes: z.object({ purchasable_offer: z.array(offer).default([]) }).prefault({}),
  fulfillmentAvailability: z.array(z.object({ fulfillmentChannelCode: z.string() })).default([]),
});
const submission = z.object({
  status: z.string(),
  issues: z.array(z.object({ severity: z.string(), message: z.string() })).default([]),
});

export async function pushListings(
  api: AmazonApi,
  updates: ListingUpdate[],
): Promise<ListingResult[]> {
  const results: ListingResult[] = [];
  for (const update of updates) {
    try {
      results.push({ locator: update.locator, error: await pushListing(api, update) });
    } catch (error) {
      if (!isFault(error, 'refused')) throw error;
      results.push({ locator: update.locator, error: error.message });
    }
  }
  return results;
}

/** Returns why it was refused, if it was. */
async function pushListing(
  api: AmazonApi,
  { locator, reference, quantity, price }: ListingUpdate,
): Promise<string | undefined> {
  const path = `/listings/2021-08-01/items/${encodeURIComponent(api.settings.merchantId)}/${encodeURIComponent(locator)}`;
  const marketplaceIds = api.marketplace.id;
  // One that was linked by hand has never been seen, and may be Amazon's to fulfil.
  const needsReading = price !== undefined || reference.asin === undefined;
  const current = needsReading
    ? await api.call(
        'getListing',
        {
          path: withQuery(path, {
            marketplaceIds,
            includedData: 'attributes,fulfillmentAvailability',
          }),
        },
        item,
      )
    : undefined;
  if (
    current?.fulfillmentAvailability.some(
      ({ fulfillmentChannelCode }) => fulfillmentChannelCode !== 'DEFAULT',
    )
  )
    return 'Amazon fulfils this listing, so it is sent nothing. Import the listings again.';

  async function patch(...patches: object[]): Promise<string | undefined> {
    const request = {
      method: 'PATCH',
      path: withQuery(path, { marketplaceIds }),
      payload: { productType: 'PRODUCT', patches },
    };
    const { status, issues } = await api.call('patchListing', request, submission);
    if (status === 'ACCEPTED') return undefined;
    return storableText(
      issues.find(({ severity }) => severity === 'ERROR')?.message ??
        'Amazon did not accept the change.',
      300,
    );
  }

  const stock = {
    op: 'merge',
    path: '/attributes/fulfillment_availability',
    value: [{ fulfillment_channel_code: 'DEFAULT', quantity }],
  };
  if (price === undefined) return patch(stock);
  const offers = repriced(api, current?.attributes.purchasable_offer ?? [], price);
  const error = await patch(stock, {
    op: 'replace',
    path: '/attributes/purchasable_offer',
    value: offers,
  });
  // A price that is refused must not keep the quantity back.
  if (error !== undefined) await patch(stock);
  return error;
}

/** The attribute can only be replaced whole, so business prices, sale prices and limits are sent back as they were. */
function repriced(
  { marketplace }: AmazonApi,
  offers: z.output<typeof offer>[],
  price: Mills,
): object[] {
  const ours = offers.find(
    ({ marketplace_id = marketplace.id, audience = 'ALL' }) =>
      marketplace_id === marketplace.id && audience === 'ALL',
  );
  const our_price = [{ schedule: [{ value_with_tax: Number(formatMoney(price)) }] }];
  return [
    { marketplace_id: marketplace.id, currency: marketplace.currency, ...ours, our_price },
    ...offers.filter((each) => each !== ours),
  ];
}
