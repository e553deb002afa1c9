import { randomUUID } from 'node:crypto';
import { dayIn } from '../../../domain/days.ts';
import { formatMoney } from '../../../domain/money.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { chooseRate } from '../../../domain/shipping/choose-rate.ts';
import { addMs, DAY_MS, HOUR_MS } from '../../../domain/time.ts';
import type { RateRequest, Rating } from '../../../domain/wire/shipping.ts';
import { explained } from '../../connectors/channel-error.ts';
import { ownedBy, read, write, type Actor, type ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { PostageClient, PostalAddress } from '../../postage/provider.ts';
import type { Services } from '../../services.ts';
import { loadConfig } from '../accounts/config.ts';
import type { LabelRequest } from './labels.ts';
import { composeParcel, orderToShip } from './parcel.ts';
import { connectedPostage, type Postage } from './postage.ts';

const QUOTE_LIFETIME_MS = 2 * HOUR_MS;

export type QuoteRow = Row<'shipping_quotes'>;

/** Refuses an address that cannot be delivered to, and gives a warning for a doubtful one. */
async function vetAddress(client: PostageClient, address: PostalAddress): Promise<string | null> {
  const { verdict, message } = await explained(() => client.checkAddress(address));
  if (verdict === 'invalid')
    throw new Refusal('bad_address', `The address was not found. ${message}`.trim());
  return verdict === 'doubtful' ? `The address is doubtful. ${message}`.trim() : null;
}

/** Asks for prices, and keeps each with all that buying it takes. */
export async function rateOrder(
  services: Services,
  actor: Actor,
  orderId: number,
  request: RateRequest,
): Promise<Rating> {
  const { order, parcel } = await read(services, actor, async (ctx) => {
    const order = await orderToShip(ctx, orderId);
    return { order, parcel: await composeParcel(ctx, order, request) };
  });
  const { account, provider, client } = await connectedPostage(services, actor.accountId);
  const addressWarning = request.acceptAddress ? null : await vetAddress(client, parcel.to);
  const offers = (await explained(() => client.offers(parcel)))
    .map((offer) => ({ ...offer, rateId: randomUUID() }))
    .sort((a, b) => a.cost - b.cost);
  const choice = chooseRate(offers, order.shipping_method ?? '');
  if (!choice) throw new Refusal('no_postage', `${provider.name} has no service for this parcel.`);

  await write(services, actor, async (ctx) => {
    // It may have been closed, and its buyer's data erased, during the call.
    await orderToShip(ctx, orderId);
    const quotes = offers.map(({ rateId, ...offer }) => ({
      account_id: ctx.accountId,
      order_id: orderId,
      key: rateId,
      remote_id: account.remote_id,
      purchase: JSON.stringify({
        orderId,
        revision: order.revision,
        parcel,
        offer,
      } satisfies LabelRequest),
      cost: offer.cost,
      created_at: ctx.now,
    }));
    await ctx.db.insertInto('shipping_quotes').values(quotes).execute();
  });

  return {
    rates: offers.map(({ rateId, carrier, service, cost, deliveryDate }) => ({
      rateId,
      carrier,
      service,
      cost: formatMoney(cost),
      shipDate: parcel.shipDate,
      deliveryDate,
    })),
    recommended: choice.offer.rateId,
    meetsMethod: choice.meetsMethod,
    ounces: parcel.ounces,
    addressWarning,
  };
}

export function rateExpired(): Refusal {
  return new Refusal('rate_expired', 'That price is no longer on offer. Get rates again.');
}

export async function quotesByKey(ctx: ReadContext, keys: string[]): Promise<QuoteRow[]> {
  const quotes = ctx.db.selectFrom('shipping_quotes').selectAll().where('key', 'in', keys);
  return ownedBy(ctx, await quotes.execute());
}

/** What a quote would buy, if it is today's and from this postage account. */
export async function quotedPurchase(
  ctx: ReadContext,
  { account }: Postage,
  key: string,
): Promise<LabelRequest> {
  const [quote] = await quotesByKey(ctx, [key]);
  if (quote?.remote_id !== account.remote_id) throw rateExpired();
  const request = fromJson<LabelRequest>(quote.purchase);
  const today = dayIn((await loadConfig(ctx)).timezone, ctx.now);
  if (addMs(quote.created_at, QUOTE_LIFETIME_MS) < ctx.now || request.parcel.shipDate !== today)
    throw rateExpired();
  return request;
}

export async function pruneQuotes({ database, clock }: Services): Promise<void> {
  await database.db
    .deleteFrom('shipping_quotes')
    .where('created_at', '<', addMs(clock().toISOString(), -DAY_MS))
    .execute();
}
