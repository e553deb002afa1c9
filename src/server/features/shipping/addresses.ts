import { countryOf, withCountryCode } from '../../../domain/orders/address.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { Address } from '../../../domain/wire/order.ts';
import type { AddressCheck } from '../../../domain/wire/shipping.ts';
import { explained } from '../../connectors/channel-error.ts';
import type { PostageClient, PostalAddress } from '../../postage/provider.ts';
import { addressOf, type OrderRow } from '../orders/queries.ts';

export function postalAddress(address: Address, home: string): PostalAddress {
  const filled = Object.entries(address).filter(([, value]) => value);
  const country = countryOf(address, home);
  if (/^[A-Z]{2}$/.test(country)) return { ...Object.fromEntries(filled), country };
  throw new Refusal('bad_address', 'The country is not one that we know. Correct the address.');
}

export function recipientOf(order: OrderRow): Address {
  const address = addressOf(order);
  if (address?.address && address.city) return address;
  throw new Refusal('bad_address', 'This order has no street or no city. Correct the address.');
}

function spelling({ address, address2, city, state, postalCode }: Address): string {
  return [address, address2, city, state, postalCode].join('\n').toUpperCase();
}

/** Each candidate is a whole address, with the original's name, phone and country. */
export async function checkAddress(
  client: PostageClient,
  original: Address,
  home: string,
): Promise<AddressCheck> {
  const check = await explained(() => client.checkAddress(postalAddress(original, home)));
  const different = new Map(check.candidates.map((found) => [spelling(found), found]));
  different.delete(spelling(original));
  const candidates = [...different.values()].map((found) =>
    withCountryCode({ ...original, ...found }, home),
  );
  return { ...check, candidates };
}
