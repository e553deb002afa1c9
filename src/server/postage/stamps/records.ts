import { z } from 'zod';
import type { Address } from '../../../domain/wire/order.ts';
import type { AddressCheck } from '../../../domain/wire/shipping.ts';
import { identifier, prose } from '../../connectors/fields.ts';
import { asMoney, dollars, leadingDay, nameOfCode } from '../calls.ts';
import type { Declaration, Offer, Parcel, PostalAddress } from '../provider.ts';

export function addressBody(address: PostalAddress): object {
  return {
    name: address.name,
    company_name: address.company,
    address_line1: address.address,
    address_line2: address.address2,
    city: address.city,
    state_province: address.state,
    postal_code: address.postalCode,
    country_code: address.country,
    phone: address.phone,
  };
}

function customsBody({ contents, nonDelivery, items, currency }: Declaration): object {
  return {
    contents_type: contents,
    non_delivery_option: nonDelivery,
    customs_items: items.map((item) => ({
      item_description: item.description,
      quantity: item.quantity,
      unit_value: asMoney(item.value, currency),
      item_weight: item.ounces,
      weight_unit: 'ounce',
      harmonized_tariff_code: item.tariffCode,
      country_of_origin: item.origin,
    })),
  };
}

/** What rating and buying have in common. */
export function parcelBody(parcel: Parcel): object {
  const { inches, insuredValue, signature, customs } = parcel;
  const [length, width, height] = inches ?? [];
  return {
    from_address: addressBody(parcel.from),
    to_address: addressBody(parcel.to),
    ship_date: parcel.shipDate,
    package: {
      packaging_type: parcel.packaging ?? 'package',
      weight: parcel.ounces,
      weight_unit: 'ounce',
      ...(inches && { length, width, height, dimension_unit: 'inch' }),
    },
    delivery_confirmation_type: signature === 'none' ? 'tracking' : signature,
    insurance: insuredValue && {
      insurance_provider: 'stamps_com',
      insured_value: asMoney(insuredValue),
    },
    customs: customs && customsBody(customs),
  };
}

const candidate = z
  .object({
    address_line1: prose(300),
    address_line2: prose(300),
    city: prose(200),
    state_province: prose(100),
    postal_code: prose(40),
  })
  .transform((found): Address => ({
    address: found.address_line1,
    address2: found.address_line2,
    city: found.city,
    state: found.state_province,
    postalCode: found.postal_code,
  }));

const VERDICTS: Partial<Record<string, AddressCheck['verdict']>> = {
  V001: 'valid',
  V003: 'valid',
  V002: 'doubtful',
  P001: 'doubtful',
  P002: 'doubtful',
};

export const validation = z
  .object({
    matched_address: candidate.nullish(),
    candidate_addresses: z.array(candidate).nullish(),
    validation_results: z.object({ result_code: z.string(), result_description: prose(300) }),
  })
  .transform(({ matched_address, candidate_addresses, validation_results }): AddressCheck => ({
    verdict: VERDICTS[validation_results.result_code] ?? 'invalid',
    message: validation_results.result_description ?? '',
    candidates: [...(matched_address ? [matched_address] : []), ...(candidate_addresses ?? [])],
  }));

const priced = {
  carrier: identifier.transform(nameOfCode),
  service_type: identifier,
  shipment_cost: z.object({ total_amount: dollars }),
};

export const rate = z
  .object({
    ...priced,
    estimated_delivery_days: z.union([z.string(), z.number()]).nullish(),
    estimated_delivery_date: leadingDay,
  })
  .transform((found): Offer => {
    // The days may be a range, such as "6-10".
    const days = /(\d+)\D*$/.exec(String(found.estimated_delivery_days))?.[1];
    return {
      code: found.service_type,
      carrier: found.carrier,
      service: nameOfCode(found.service_type),
      cost: found.shipment_cost.total_amount,
      days: days ? Number(days) : null,
      deliveryDate: found.estimated_delivery_date,
    };
  });

const file = z
  .object({ label_data: z.string().nullish(), href: z.string().nullish() })
  .transform(({ label_data, href }) => (label_data ? `data:;base64,${label_data}` : (href ?? '')));

export const label = z.object({
  ...priced,
  label_id: identifier,
  tracking_number: prose(100),
  labels: z.array(file).min(1),
  forms: z.array(file).nullish(),
});

export const balance = z.object({ amount_available: dollars });
