import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { MINUTE_MS, SECOND_MS } from '../../../domain/time.ts';
import { money, units } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../channel-error.ts';
import type { ChannelListing, ChannelPage } from '../connector.ts';
import { identifier, optional, prose } from '../fields.ts';
import { callText, withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import { AMAZON, type AmazonApi } from './api.ts';
import { familiesOf } from './variations.ts';

const REPORTS = '/reports/2021-06-30';
const REPORT_POLL_MS = 15 * SECOND_MS;
const LONGEST_REPORT_MS = 120 * MINUTE_MS;
const MAX_REPORT_BYTES = 500 * 1024 * 1024;

const row = z.object({
  'seller-sku': identifier,
  'item-name': prose(500),
  price: optional(money(2)),
  quantity: optional(z.coerce.number().pipe(units)),
  asin1: prose(20),
  'product-id': prose(100),
  'fulfillment-channel': prose(50),
});

/** All of them, from a report: paging through the listings themselves stops at 1,000. */
export async function listListings(
  api: AmazonApi,
  pullsFbaQuantities: boolean,
): Promise<ChannelPage<ChannelListing>> {
  const { items, unreadable } = readEach(
    rowsIn(await listingsReport(api)),
    row,
    toListing,
    'seller-sku',
  );
  const listings = items.some(mayBeParent) ? await withVariations(api, items) : items;
  const fba = listings.filter(({ fulfillment }) => fulfillment === 'marketplace');
  if (pullsFbaQuantities && fba.length > 0) {
    const quantities = await fbaQuantities(api);
    for (const listing of fba) listing.quantity = quantities.get(listing.locator) ?? 0;
  }
  return { items: listings, unreadable, next: undefined };
}

/** The parent of variations is not for sale, so the report lacks its price or its quantity. */
function mayBeParent({ price, quantity, fulfillment }: ChannelListing): boolean {
  return price === null || (quantity === null && fulfillment === 'seller');
}

/** Leaves out the parents, and tells each variation its own. */
async function withVariations(api: AmazonApi, rows: ChannelListing[]): Promise<ChannelListing[]> {
  const titles = new Map(rows.map(({ locator, title }) => [locator, title]));
  const { parents, children } = await familiesOf(api, [...titles.keys()]);
  const isForSale = ({ locator, price, quantity, fulfillment }: ChannelListing): boolean =>
    !parents.has(locator) && (price !== null || quantity !== null || fulfillment !== 'seller');

  return rows.filter(isForSale).map((listing) => {
    const child = children.get(listing.locator);
    if (!child) return listing;
    const parentTitle = titles.get(child.parentSku) ?? listing.title;
    return { ...listing, variation: { ...child, parentId: child.parentSku, parentTitle } };
  });
}

function toListing(each: z.output<typeof row>): ChannelListing {
  const {
    'seller-sku': sku,
    price,
    quantity,
    asin1 = '',
    'fulfillment-channel': channel = 'DEFAULT',
    'product-id': code = '',
  } = each;
  const isFba = channel !== 'DEFAULT';
  return {
    locator: sku,
    reference: { asin: asin1 },
    sku,
    title: each['item-name'] ?? sku,
    price: price ?? null,
    quantity: isFba ? null : (quantity ?? null),
    fulfillment: isFba ? 'marketplace' : 'seller',
    barcode: /^\d{8,14}$/.test(code) ? code : undefined,
  };
}

/** Amazon quotes nothing, so a title's quotation mark is just a character. Its columns vary. */
function rowsIn(report: string): Record<string, string | undefined>[] {
  const [header = [], ...lines] = report
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split('\t'));
  if (lines.length > 0 && !header.includes('seller-sku'))
    throw new ChannelError(
      'refused',
      "Amazon's report has no seller-sku column. Set Seller Central's report language to English.",
    );
  return lines.map((cells) =>
    Object.fromEntries(header.map((name, column) => [name, cells[column]])),
  );
}

async function listingsReport(api: AmazonApi): Promise<string> {
  const payload = {
    reportType: 'GET_MERCHANT_LISTINGS_ALL_DATA',
    marketplaceIds: [api.marketplace.id],
  };
  const { reportId } = await api.call(
    'createReport',
    { method: 'POST', path: `${REPORTS}/reports`, payload },
    z.object({ reportId: identifier }),
  );
  const report = z.object({
    processingStatus: z.string(),
    reportDocumentId: z.string().optional(),
  });

  for (let waitedMs = 0; waitedMs < LONGEST_REPORT_MS; waitedMs += REPORT_POLL_MS) {
    const { processingStatus, reportDocumentId = '' } = await api.call(
      'getReport',
      { path: `${REPORTS}/reports/${encodeURIComponent(reportId)}` },
      report,
    );
    if (processingStatus === 'DONE') return download(api, reportDocumentId);
    // Amazon cancels a report that would be empty.
    if (processingStatus === 'CANCELLED') return '';
    if (processingStatus === 'FATAL') break;
    await api.tools.wait(REPORT_POLL_MS);
  }
  throw new ChannelError('unavailable', 'Amazon did not finish its report of the listings.');
}

async function download(api: AmazonApi, documentId: string): Promise<string> {
  const { url, compressionAlgorithm } = await api.call(
    'getDocument',
    { path: `${REPORTS}/documents/${encodeURIComponent(documentId)}` },
    z.object({ url: z.url({ protocol: /^https$/ }), compressionAlgorithm: z.string().optional() }),
  );
  let bytes = Buffer.alloc(0);
  // The address is signed, and must not be sent the access token.
  await callText(AMAZON, async () => {
    const response = await api.tools.fetch(url);
    bytes = Buffer.from(await response.clone().arrayBuffer());
    return response;
  });
  const content = compressionAlgorithm
    ? gunzipSync(bytes, { maxOutputLength: MAX_REPORT_BYTES })
    : bytes;
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(content);
  } catch {
    return new TextDecoder('windows-1252').decode(content);
  }
}

/** A page's token dies after 30 seconds, so these are read in one go. */
async function fbaQuantities(api: AmazonApi): Promise<Map<string, number>> {
  const summary = z.object({
    sellerSku: z.string(),
    inventoryDetails: z.object({ fulfillableQuantity: units.optional() }).optional(),
  });
  const page = z.object({
    payload: z.object({ inventorySummaries: z.array(summary) }),
    pagination: z.object({ nextToken: z.string().optional() }).optional(),
  });
  const { id } = api.marketplace;
  const quantities = new Map<string, number>();
  let nextToken: string | undefined;
  do {
    const query = {
      granularityType: 'Marketplace',
      granularityId: id,
      marketplaceIds: id,
      details: 'true',
      nextToken,
    };
    const { payload, pagination } = await api.call(
      'fbaSummaries',
      { path: withQuery('/fba/inventory/v1/summaries', query) },
      page,
    );
    for (const { sellerSku, inventoryDetails } of payload.inventorySummaries)
      quantities.set(sellerSku, inventoryDetails?.fulfillableQuantity ?? 0);
    nextToken = pagination?.nextToken;
  } while (nextToken);
  return quantities;
}
