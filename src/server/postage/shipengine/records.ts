import { z } from 'zod';
import { sumMoney } from '../../../domain/money.ts';
import type { AddressCheck } from '../../../domain/wire/shipping.ts';
import { identifier, prose } from '../../connectors/fields.ts';
import { asMoney, dollars, leadingDay, nameOfCode } from '../calls.ts';
import type { Offer, Parcel, PostalAddress } from '../provider.ts';

export function addressBody(address: PostalAddress): object {
  return {
    name: [address.name, address.company].find(Boolean) ?? 'Recipient',
    company_name: address.company,
    phone: address.phone,
    address_line1: address.address ?? '',
    address_line2: address.address2,
    city_locality: address.city ?? '',
    state_province: address.state ?? '',
    postal_code: address.postalCode ?? '',
    country_code: address.country,
    address_residential_indicator: 'unknown',
  };
}

export function shipmentBody(parcel: Parcel): object {
  const { inches, insuredValue, signature, customs } = parcel;
  const [length, width, height] = inches ?? [];
  return {
    external_order_id: parcel.reference,
    ship_from: addressBody(parcel.from),
    ship_to: addressBody(parcel.to),
    // Noon in UTC is the same day throughout the mainland United States.
    ship_date: `${parcel.shipDate}T12:00:00Z`,
    confirmation: signature,
    insurance_provider: insuredValue ? 'carrier' : 'none',
    customs: customs && { contents: customs.contents, non_delivery: customs.nonDelivery },
    packages: [
      {
        package_code: parcel.packaging ?? 'package',
        weight: { value: parcel.ounces, unit: 'ounce' },
        dimensions: inches && { length, width, height, unit: 'inch' },
        insured_value: insuredValue && asMoney(insuredValue),
        products: customs?.items.map((item) => ({
          description: item.description,
          quantity: item.quantity,
          value: asMoney(item.value, customs.currency),
          weight: { value: item.ounces, unit: 'ounce' },
          harmonized_tariff_code: item.tariffCode,
          country_of_origin: item.origin,
        })),
      },
    ],
  };
}

/** ShipEngine's own USPS accounts go by the names of the resellers behind them. */
const carrierName = identifier.transform((code) =>
  /^(stamps_com|endicia)$/.test(code) ? 'USPS' : nameOfCode(code.replace(/_walleted$/, '')),
);
const money = z.object({ amount: dollars }).transform(({ amount }) => amount);

export const problems = z.array(z.object({ message: z.string() })).default([]);

const carrier = z.object({
  carrier_id: identifier,
  requires_funded_amount: z.boolean().default(false),
  balance: dollars.optional(),
  services: z.array(z.object({ service_code: z.string(), name: z.string() })).default([]),
  packages: z.array(z.object({ package_code: z.string(), name: z.string() })).default([]),
});
export type Carrier = z.output<typeof carrier>;
export const carriers = z.object({ carriers: z.array(carrier) });

const VERDICTS: Partial<Record<string, AddressCheck['verdict']>> = {
  verified: 'valid',
  warning: 'doubtful',
  unverified: 'doubtful',
};

export const validation = z
  .object({
    status: z.string(),
    matched_address: z
      .object({
        address_line1: prose(300),
        address_line2: prose(300),
        city_locality: prose(200),
        state_province: prose(100),
        postal_code: prose(40),
      })
      .nullish(),
    messages: z.array(z.object({ message: prose(300) })).default([]),
  })
  .transform(({ status, matched_address: match, messages }): AddressCheck => ({
    verdict: VERDICTS[status] ?? 'invalid',
    message: messages.map(({ message }) => message).join(' '),
    candidates: (match ? [match] : []).map((found) => ({
      address: found.address_line1,
      address2: found.address_line2,
      city: found.city_locality,
      state: found.state_province,
      postalCode: found.postal_code,
    })),
  }));

const rate = z
  .object({
    rate_id: identifier,
    carrier_code: carrierName,
    service_code: identifier,
    shipping_amount: money,
    insurance_amount: money,
    confirmation_amount: money,
    other_amount: money,
    delivery_days: z.number().nullish(),
    estimated_delivery_date: leadingDay,
  })
  .transform((found): Offer => ({
    code: found.rate_id,
    carrier: found.carrier_code,
    service: nameOfCode(found.service_code),
    cost: sumMoney([
      found.shipping_amount,
      found.insurance_amount,
      found.confirmation_amount,
      found.other_amount,
    ]),
    days: found.delivery_days ?? null,
    deliveryDate: found.estimated_delivery_date,
  }));

export const rating = z.object({
  rate_response: z.object({ rates: z.array(rate).default([]), errors: problems }),
});

const link = z.object({ href: z.string().optional() }).nullish();

export const label = z.object({
  label_id: identifier,
  status: z.string(),
  tracking_number: prose(100),
  carrier_code: carrierName,
  service_code: identifier.transform(nameOfCode),
  shipment_cost: money,
  insurance_cost: money.nullish(),
  label_download: link,
  form_download: link,
});
export type Label = z.output<typeof label>;

export const voiding = z.object({
  approved: z.boolean(),
  message: prose(200),
  reason_code: z.string().nullish(),
});
