import { addressLines } from '../orders/address.ts';
import type { VisibleConfig } from '../wire/config.ts';
import type { ChannelSlips } from '../wire/packing.ts';
import { DEFAULT_SLIP_OPTIONS, DEFAULT_SLIP_TITLE, logoOf } from './slip-options.ts';

export interface Letterhead {
  title: string;
  logoId: number | null;
  /** The shop's name, then its address. */
  sender: string[];
  customInfo: string;
  footer: string;
}

/** What a slip says apart from its order: the channel's own texts, or else the account's. */
export function letterheadOf(
  accountName: string,
  { store_address, country, packing_footer, packing_logo }: VisibleConfig,
  options: ChannelSlips = DEFAULT_SLIP_OPTIONS,
): Letterhead {
  const { company, phone } = store_address;
  const accountAddress = [
    company?.trim() ? company : accountName,
    ...addressLines({ ...store_address, name: '', company: '' }, country),
    ...(phone ? [phone] : []),
  ];
  return {
    title: options.orderTitle || DEFAULT_SLIP_TITLE,
    logoId: logoOf(packing_logo, options),
    sender: options.storeAddress ? options.storeAddress.split(/\s*\n\s*/) : accountAddress,
    customInfo: options.packingCustomInfo,
    footer: options.packingFooter || packing_footer,
  };
}
