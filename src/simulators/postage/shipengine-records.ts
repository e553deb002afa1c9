import { z } from 'zod';
import type { Instant } from '../../domain/time.ts';
import { toCents, type Destination, type Mailpiece, type Price } from './post-office.ts';

export const CARRIER = { carrier_id: 'se-5001', carrier_code: 'stamps_com' };

export const money = z.object({ amount: z.number().positive(), currency: z.string() });

export const usd = (cents: number): object => ({ currency: 'usd', amount: cents / 100 });

export const address = z.looseObject({
  name: z.string(),
  address_line1: z.string(),
  city_locality: z.string(),
  state_province: z.string(),
  postal_code: z.string(),
  country_code: z.string().length(2),
});

const product = z.looseObject({
  description: z.string(),
  quantity: z.int().positive(),
  value: money,
  country_of_origin: z.string().length(2),
});

export const shipment = z.looseObject({
  ship_from: address,
  ship_to: address,
  ship_date: z.iso.datetime(),
  confirmation: z.string(),
  packages: z.tuple([
    z.looseObject({
      package_code: z.string(),
      weight: z.object({ value: z.number().positive(), unit: z.literal('ounce') }),
      insured_value: money.optional(),
      products: z.array(product).optional(),
    }),
  ]),
});
type Shipment = z.output<typeof shipment>;

export function destinationOf(given: z.output<typeof address>): Destination {
  return {
    name: given.name,
    street: given.address_line1,
    city: given.city_locality,
    state: given.state_province,
    postalCode: given.postal_code,
    country: given.country_code,
  };
}

export function pieceOf({ packages: [box], ...given }: Shipment): Mailpiece {
  return {
    to: destinationOf(given.ship_to),
    shipDate: given.ship_date.slice(0, 10),
    ounces: box.weight.value,
    isFlatRate: box.package_code.includes('flat_rate'),
    insuredCents: toCents(box.insured_value?.amount ?? 0),
    needsSignature: given.confirmation.endsWith('signature'),
    declared: (box.products ?? []).map(
      (item) =>
        `${item.quantity} x ${item.description}, ${item.value.amount}, ${item.country_of_origin}`,
    ),
  };
}

export function shipmentRecord(given: Shipment, shipment_id: string, now: Instant): object {
  return {
    customs: null,
    ...given,
    shipment_id,
    created_at: now,
    modified_at: now,
    shipment_status: 'pending',
    return_to: given.ship_from,
    advanced_options: {},
    tags: [],
    total_weight: given.packages[0].weight,
  };
}

export function rateRecord(rate_id: string, price: Price): object {
  return {
    ...CARRIER,
    rate_id,
    rate_type: 'shipment',
    shipping_amount: usd(price.postageCents),
    insurance_amount: usd(price.insuranceCents),
    confirmation_amount: usd(price.signatureCents),
    other_amount: usd(0),
    zone: null,
    package_type: null,
    delivery_days: price.days,
    estimated_delivery_date: `${price.deliveryDate}T00:00:00Z`,
    guaranteed_service: false,
    negotiated_rate: false,
    service_type: price.service,
    service_code: price.service,
    trackable: true,
    carrier_nickname: 'Postage',
    carrier_friendly_name: 'Stamps.com',
    validation_status: 'valid',
    warning_messages: [],
    error_messages: [],
  };
}
