import { dayIn } from '../../../domain/days.ts';
import { formatMoney, type Mills } from '../../../domain/money.ts';
import { countryOf, isInternational, isMilitary } from '../../../domain/orders/address.ts';
import { byId, unique } from '../../../domain/collections.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { contentsOf, totalOunces, type Content } from '../../../domain/shipping/contents.ts';
import { labelObstacle } from '../../../domain/shipping/obstacle.ts';
import { storableText } from '../../../domain/text.ts';
import { roundUpOunces } from '../../../domain/weight.ts';
import type { Address } from '../../../domain/wire/order.ts';
import type { Customs, ParcelDraft, RateRequest } from '../../../domain/wire/shipping.ts';
import { can, type ReadContext } from '../../context.ts';
import type { Declaration, Parcel } from '../../postage/provider.ts';
import { loadConfig } from '../accounts/config.ts';
import { addressOf, lineRows, loadOrder, orderRow, type OrderRow } from '../orders/queries.ts';
import { loadProducts } from '../products/queries.ts';
import { postalAddress, recipientOf } from './addresses.ts';
import { requireSwitchedOn } from './postage.ts';

/** The order, if it may get a label now. */
export async function orderToShip(ctx: ReadContext, id: number): Promise<OrderRow> {
  const order = await orderRow(ctx, id);
  await requireSwitchedOn(ctx, 'enable_shipping', 'enable_stamps');
  const detail = { fulfilledBy: order.fulfilled_by, pickUp: order.pick_up === 1 };
  const obstacle = labelObstacle({ status: order.status, detail });
  if (obstacle) throw new Refusal('move_not_allowed', obstacle);
  return order;
}

async function loadContents(ctx: ReadContext, orderId: number): Promise<Content[]> {
  const order = await loadOrder(ctx, orderId);
  const ids = order.lines.flatMap((line) =>
    [line, ...(line.parts ?? [])].flatMap(({ product_id }) => product_id ?? []),
  );
  return contentsOf(order, byId(await loadProducts(ctx, unique(ids))));
}

/** What one unit of each line was sold for, in whole cents. */
async function unitValues(ctx: ReadContext, orderId: number): Promise<Map<number, Mills>> {
  const lines = await lineRows(ctx, [orderId]);
  return new Map(
    lines.map(({ id, total, quantity, cancelled }) => [
      id,
      (Math.round(total / Math.max(1, quantity - cancelled) / 10) * 10) as Mills,
    ]),
  );
}

function needsCustoms(address: Address, home: string): boolean {
  return isInternational(address, home) || isMilitary(address, home);
}

function customsItemOf(
  content: Content,
  home: string,
): Customs['items'][number] & { lineId: number } {
  return {
    lineId: content.line.id,
    description: storableText(content.title, 100),
    quantity: content.quantity,
    // Rounded down, because a form's items may not outweigh their parcel.
    ounces: Math.floor((content.ounces ?? 0) * 100) / 100,
    tariffCode: content.tariffCode && storableText(content.tariffCode, 20),
    origin: countryOf({ country: content.origin }, home),
  };
}

function unweighedIn(contents: Content[]): string[] {
  return contents.filter(({ ounces }) => ounces === undefined).map(({ title }) => title);
}

export async function draftParcel(ctx: ReadContext, orderId: number): Promise<ParcelDraft> {
  const order = await orderRow(ctx, orderId);
  const { country } = await loadConfig(ctx);
  const contents = await loadContents(ctx, orderId);
  const values = can(ctx, 'ValueView') ? await unitValues(ctx, orderId) : undefined;
  const items = contents.map((content) => {
    const value = values?.get(content.line.id);
    return {
      ...customsItemOf(content, country),
      value: value === undefined ? undefined : formatMoney(value),
    };
  });
  return {
    ounces: totalOunces(contents),
    unweighed: unweighedIn(contents),
    customsItems: needsCustoms(addressOf(order) ?? {}, country) ? items : null,
  };
}

async function declare(ctx: ReadContext, order: OrderRow, customs: Customs): Promise<Declaration> {
  const values = await unitValues(ctx, order.id);
  const items = customs.items.map((item, index) => {
    const field = `customs.items.${index}`;
    const value = item.value ?? values.get(item.lineId ?? 0);
    if (!value) throw invalidField(`${field}.value`, `Give a value for ${item.description}.`);
    if (!item.ounces) throw invalidField(`${field}.ounces`, `Give ${item.description} a weight.`);
    if (!/^[A-Z]{2}$/.test(item.origin))
      throw invalidField(`${field}.origin`, `Give the country that ${item.description} is from.`);
    return { ...item, value };
  });
  return { ...customs, items, currency: order.currency };
}

function weigh(contents: Content[], { ounces, emptyOunces }: RateRequest): number {
  if (ounces !== undefined) return roundUpOunces(ounces);
  const [unweighed] = unweighedIn(contents);
  if (unweighed !== undefined || contents.length === 0)
    throw invalidField('ounces', `${unweighed ?? 'This order'} has no weight. Weigh the parcel.`);
  return roundUpOunces(totalOunces(contents) + emptyOunces);
}

/** Completes what a person has asked for from the order, its products and the account. */
export async function composeParcel(
  ctx: ReadContext,
  order: OrderRow,
  request: RateRequest,
): Promise<Parcel> {
  const { country, timezone, store_address: store } = await loadConfig(ctx);
  if (!store.address || !store.city || !store.postalCode)
    throw new Refusal('no_postage', "Labels need the store's address, under Account, Company.");
  const to = recipientOf(order);
  const contents = await loadContents(ctx, order.id);
  const ounces = weigh(contents, request);

  const customs = request.customs ?? {
    contents: 'merchandise',
    nonDelivery: 'return_to_sender',
    items: contents.map((content) => customsItemOf(content, country)),
  };
  const declared = needsCustoms(to, country) ? await declare(ctx, order, customs) : undefined;
  if (declared && totalOunces(declared.items) > ounces)
    throw invalidField('ounces', 'The items on the customs form weigh more than the parcel.');

  const { packaging, inches, insuredValue, signature } = request;
  return {
    from: postalAddress(store, country),
    to: postalAddress(to, country),
    shipDate: dayIn(timezone, ctx.now),
    ounces,
    packaging: packaging === '' ? undefined : packaging,
    inches,
    insuredValue: insuredValue === 0 ? undefined : insuredValue,
    signature,
    customs: declared,
    reference: storableText(order.number, 50),
  };
}
