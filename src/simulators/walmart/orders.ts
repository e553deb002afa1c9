import { z } from 'zod';
import { sumOf } from '../../domain/collections.ts';
import { DAY_MS } from '../../domain/time.ts';
import type { Shop, ShopListing, ShopOrder } from '../shop.ts';
import { refusal } from '../simulator.ts';

type ShopLine = ShopOrder['lines'][number];

const usd = (amount: string | number): object => ({ currency: 'USD', amount: Number(amount) });
const each = (amount: number): object => ({ unitOfMeasurement: 'EACH', amount: String(amount) });
const charge = (chargeType: string, chargeName: string, amount: string | number): object => ({
  chargeType,
  chargeName,
  chargeAmount: usd(amount),
});

const trackingInfo = z
  .object({
    shipDateTime: z.int(),
    carrierName: z.object({ carrier: z.string(), otherCarrier: z.string() }).partial(),
    methodCode: z.enum(['Standard', 'Express', 'OneDay', 'Freight', 'WhiteGlove', 'Value']),
    trackingNumber: z.string(),
    trackingURL: z.string().optional(),
  })
  .refine(
    (info) => info.carrierName.carrier ?? info.trackingURL,
    'otherCarrier needs a trackingURL.',
  );

const shipment = z.object({
  orderShipment: z.object({
    orderLines: z.object({
      orderLine: z.array(
        z.object({
          lineNumber: z.string(),
          sellerOrderId: z.string().max(30),
          intentToCancelOverride: z.boolean().default(false),
          orderLineStatuses: z.object({
            orderLineStatus: z.tuple([
              z.object({
                status: z.literal('Shipped'),
                statusQuantity: z.object({ amount: z.string() }),
                trackingInfo,
              }),
            ]),
          }),
        }),
      ),
    }),
  }),
});

/** The shop's orders as Walmart has them. It shows none that is unpaid. */
export class WalmartOrders {
  readonly acknowledged = new Set<string>();
  readonly #shop: Shop;
  readonly #wfs: ReadonlySet<ShopListing>;

  constructor(shop: Shop, wfs: ReadonlySet<ShopListing>) {
    this.#shop = shop;
    this.#wfs = wfs;
  }

  all(): ShopOrder[] {
    return [...this.#shop.orders.values()].filter(({ status }) => status !== 'pending');
  }

  typeOf({ lines: [first] }: ShopOrder): string {
    return [...this.#wfs].some(({ id }) => id === first?.listing_id)
      ? 'WFSFulfilled'
      : 'SellerFulfilled';
  }

  /** Walmart takes these off whatever quantity it is sent. */
  reservedOf({ id }: ShopListing): number {
    const lines = this.all()
      .filter((order) => order.status === 'paid' && !this.acknowledged.has(order.id))
      .flatMap((order) => order.lines.filter(({ listing_id }) => listing_id === id));
    return sumOf(lines, ({ quantity }) => quantity);
  }

  acknowledge({ id, status }: ShopOrder): ShopOrder {
    if (status !== 'paid' || this.acknowledged.has(id))
      throw refusal(400, 'No line of this order can be acknowledged.');
    this.acknowledged.add(id);
    return this.#shop.change(id, {});
  }

  ship(order: ShopOrder, body: unknown): ShopOrder {
    const { orderLines } = shipment.parse(body).orderShipment;
    if (order.status !== 'paid' || !this.acknowledged.has(order.id))
      throw refusal(400, 'Only acknowledged lines can be shipped.');

    const parcels = orderLines.orderLine.map(
      ({ lineNumber, orderLineStatuses, intentToCancelOverride }) => {
        const [{ statusQuantity, trackingInfo: parcel }] = orderLineStatuses.orderLineStatus;
        const line = order.lines.find(({ id }) => id === lineNumber);
        const left =
          line && line.quantity - (line.cancelled_quantity ?? 0) - (line.shipped_quantity ?? 0);
        if (Number(statusQuantity.amount) !== left)
          throw refusal(400, 'The quantity is not what is open on the line.');
        if (order.cancel_requested && !intentToCancelOverride)
          throw refusal(400, 'The customer has asked to cancel. Use intentToCancelOverride.');
        return parcel;
      },
    );
    const [parcel] = parcels;
    if (!parcel) throw refusal(400, 'There are no lines.');
    const { carrier, otherCarrier } = parcel.carrierName;
    return this.#shop.change(order.id, {
      status: 'shipped',
      shipped_at: new Date(parcel.shipDateTime).toISOString(),
      tracking: [{ number: parcel.trackingNumber, carrier: carrier ?? otherCarrier }],
    });
  }

  show(order: ShopOrder): object {
    const { address } = order;
    const placedMs = Date.parse(order.created_at);
    return {
      purchaseOrderId: order.id,
      customerOrderId: `2000${order.id}`,
      customerEmailId: `${order.id}@relay.walmart.example`,
      orderDate: placedMs,
      shippingInfo: {
        phone: address?.phone ?? '0000000000',
        estimatedShipDate: order.ship_by ? Date.parse(order.ship_by) : placedMs + 2 * DAY_MS,
        estimatedDeliveryDate: placedMs + 7 * DAY_MS,
        methodCode: order.shipping_method === 'Express' ? 'Express' : 'Standard',
        postalAddress: {
          name: address?.name ?? '',
          address1: address?.line1 ?? '',
          city: address?.city ?? '',
          state: address?.region ?? '',
          postalCode: address?.postal_code ?? '',
          country: 'USA',
        },
      },
      orderLines: {
        orderLine: order.lines.map((line, place) => this.#showLine(order, line, place)),
      },
      shipNode: { type: this.typeOf(order) },
    };
  }

  #showLine(order: ShopOrder, line: ShopLine, place: number): object {
    const goods = charge('PRODUCT', 'ItemPrice', line.price);
    const shipping =
      place === 0 && order.shipping_paid
        ? [charge('SHIPPING', 'Shipping', order.shipping_paid)]
        : [];
    const isRefunded =
      order.status === 'returned' || (order.status === 'partially_returned' && place === 0);
    return {
      lineNumber: line.id,
      item: { productName: line.title ?? '', sku: line.sku ?? '' },
      charges: { charge: [goods, ...shipping] },
      orderLineQuantity: each(line.quantity),
      statusDate: Date.parse(order.updated_at),
      orderLineStatuses: { orderLineStatus: this.#statusesOf(order, line) },
      intentToCancel: order.cancel_requested ? 'TRUE' : undefined,
      refund: isRefunded
        ? {
            refundCharges: {
              refundCharge: [{ refundReason: 'CustomerChangedMind', charge: goods }],
            },
          }
        : undefined,
    };
  }

  #statusesOf(order: ShopOrder, line: ShopLine): object[] {
    const { shipped_at, updated_at, tracking: [parcel] = [] } = order;
    const cancelled = order.status === 'cancelled' ? line.quantity : (line.cancelled_quantity ?? 0);
    const shipped = shipped_at ? line.quantity - cancelled : (line.shipped_quantity ?? 0);
    const info = {
      shipDateTime: Date.parse(shipped_at ?? updated_at),
      carrierName: { otherCarrier: parcel?.carrier ?? 'Other' },
      methodCode: 'Standard',
      trackingNumber: parcel?.number ?? '',
    };
    const counts = {
      [this.acknowledged.has(order.id) ? 'Acknowledged' : 'Created']:
        line.quantity - cancelled - shipped,
      Shipped: shipped,
      Cancelled: cancelled,
    };
    return Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([status, count]) => ({
        status,
        statusQuantity: each(count),
        trackingInfo: status === 'Shipped' ? info : undefined,
      }));
  }
}
