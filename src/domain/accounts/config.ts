import { OrderStatus } from '../orders/status.ts';
import type { Config, VisibleConfig } from '../wire/config.ts';
import type { Permission, Role } from './permissions.ts';

export const DEFAULT_CONFIG: Config = {
  country: 'USA',
  currency: 'USD',
  timezone: 'US/Eastern',
  channel_sort: [],
  enable_shipping: false,
  enable_stamps: false,
  enable_bundles: true,
  custom_calc_fields: [],
  custom_product_fields: [],
  location_display: { primary: true, detail: true },
  notification_addresses: [],
  store_address: {},
  billing_address: {},
  forward_orders: false,
  forward_others: false,
  get_missing_orders_hour: 5,
  after_wait_status: OrderStatus.Ready,
  shipping_method_rules: [],
  buyer_data_days: {},
  packing_sort: 'location',
  packing_logo: null,
  packing_footer: '',
  group_sku_pattern: '{base_sku}-$P',
  insert_exact_match: true,
  cost_precision: 3,
  constants: {},
};

/** Who may change each setting: the owner alone, or anyone with one of the permissions. */
const EDITORS: Record<keyof Config, 'owner' | readonly Permission[]> = {
  country: 'owner',
  currency: 'owner',
  store_address: 'owner',
  billing_address: 'owner',
  notification_addresses: 'owner',
  forward_orders: 'owner',
  forward_others: 'owner',
  buyer_data_days: 'owner',
  timezone: ['OrderConfig'],
  channel_sort: ['OrderConfig'],
  get_missing_orders_hour: ['OrderConfig'],
  after_wait_status: ['OrderConfig'],
  shipping_method_rules: ['OrderConfig'],
  packing_sort: ['OrderConfig'],
  packing_logo: ['OrderConfig'],
  packing_footer: ['OrderConfig'],
  enable_shipping: ['ShippingConfig'],
  enable_stamps: ['ShippingConfig'],
  enable_bundles: ['ProductConfig'],
  custom_product_fields: ['ProductConfig'],
  location_display: ['ProductConfig'],
  group_sku_pattern: ['ProductConfig'],
  insert_exact_match: ['ProductConfig', 'ProductCreate', 'ListingCreate'],
  cost_precision: ['CalculatorConfig'],
  custom_calc_fields: ['CalculatorConfig'],
  constants: ['CalculatorConfig'],
};

interface Viewer {
  role: Role;
  permissions: readonly Permission[];
}

export function mayEditSetting(key: keyof Config, { role, permissions }: Viewer): boolean {
  const editors = EDITORS[key];
  return editors === 'owner'
    ? role === 'owner'
    : editors.some((needed) => permissions.includes(needed));
}

/** Constants and calculator fields can give away costs, and the owner's mail and billing are the owner's. */
export function visibleConfig(config: Config, viewer: Viewer): VisibleConfig {
  const { constants, custom_calc_fields, ...rest } = config;
  const { billing_address, notification_addresses, forward_orders, forward_others, ...common } =
    rest;
  const seesFormulas =
    viewer.permissions.includes('CalculatorView') || mayEditSetting('constants', viewer);
  return {
    ...common,
    ...(seesFormulas && {
      constants,
      custom_calc_fields: custom_calc_fields.filter(
        ({ cost }) => !cost || viewer.permissions.includes('CostView'),
      ),
    }),
    ...(viewer.role === 'owner' && {
      billing_address,
      notification_addresses,
      forward_orders,
      forward_others,
    }),
  };
}
