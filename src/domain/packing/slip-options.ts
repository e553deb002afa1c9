import type { SlipOptions } from '../wire/packing.ts';

export const DEFAULT_SLIP_OPTIONS: SlipOptions = {
  orderTitle: '',
  packingLogo: 1,
  storeAddress: '',
  packingCustomInfo: '',
  packingFooter: '',
};

export const DEFAULT_SLIP_TITLE = 'Packing Slip';
