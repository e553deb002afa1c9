import type { ChannelSlips, SlipOptions } from '../wire/packing.ts';

export const DEFAULT_SLIP_OPTIONS: SlipOptions = {
  orderTitle: '',
  packingLogo: 1,
  storeAddress: '',
  packingCustomInfo: '',
  packingFooter: '',
};

export const DEFAULT_SLIP_TITLE = 'Packing Slip';

export function logoOf(
  accountLogo: number | null,
  { packingLogo, ownLogo }: ChannelSlips = DEFAULT_SLIP_OPTIONS,
): number | null {
  return { 0: null, 1: accountLogo, 2: ownLogo ?? null }[packingLogo];
}
