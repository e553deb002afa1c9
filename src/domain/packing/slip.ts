import type { VisibleConfig } from '../wire/config.ts';
import type { Address } from '../wire/order.ts';
import type { SlipOptions } from '../wire/packing.ts';

export const DEFAULT_SLIP_OPTIONS: SlipOptions = {
  orderTitle: '',
  packingLogo: 1,
  storeAddress: '',
  packingCustomInfo: '',
  packingFooter: '',
};

export const DEFAULT_SLIP_TITLE = 'Packing Slip';

/** The lines of an address as on a parcel. The country is left out at home. */
export function addressLines(address: Address, homeCountry: string): string[] {
  const { name, company, address: street, address2, city, state, postalCode, country } = address;
  const region = [state, postalCode].filter(Boolean).join(' ');
  const town = [city, region].filter(Boolean).join(state ? ', ' : ' ');
  return [name, company, street, address2, town, country === homeCountry ? '' : country].flatMap(
    (line) => (line ? [line] : []),
  );
}

export interface Letterhead {
  title: string;
  showsLogo: boolean;
  /** The shop's name, then its address. */
  sender: string[];
  customInfo: string;
  footer: string;
}

/** What a slip says apart from its order: the channel's own texts, or else the account's. */
export function letterheadOf(
  accountName: string,
  { store_address, country, packing_footer }: VisibleConfig,
  options: SlipOptions = DEFAULT_SLIP_OPTIONS,
): Letterhead {
  const { company, phone } = store_address;
  const accountAddress = [
    company?.trim() ? company : accountName,
    ...addressLines({ ...store_address, name: '', company: '' }, country),
    ...(phone ? [phone] : []),
  ];
  return {
    title: options.orderTitle || DEFAULT_SLIP_TITLE,
    showsLogo: options.packingLogo === 1,
    sender: options.storeAddress ? options.storeAddress.split(/\s*\n\s*/) : accountAddress,
    customInfo: options.packingCustomInfo,
    footer: options.packingFooter || packing_footer,
  };
}
