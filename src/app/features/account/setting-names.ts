import type { AuditEntry } from '../../../domain/wire/audit.ts';
import type { Config } from '../../../domain/wire/config.ts';

const NAMES = new Map(
  Object.entries({
    country: 'Home country',
    currency: 'Currency',
    timezone: 'Time zone',
    channel_sort: 'Order of channels',
    enable_shipping: 'Buying labels',
    enable_stamps: 'Postage account',
    enable_bundles: 'Allow packs',
    custom_calc_fields: 'Calculator fields',
    custom_product_fields: 'Product fields',
    location_display: 'Showing locations',
    notification_addresses: 'Notification addresses',
    store_address: 'Store address',
    billing_address: 'Billing address',
    forward_orders: 'Forward new orders',
    forward_others: 'Forward other notices',
    get_missing_orders_hour: 'Hour to look for missed orders',
    after_wait_status: 'Status after waiting',
    shipping_method_rules: 'Shipping-method rules',
    buyer_data_days: 'Days to keep buyer data',
    packing_sort: 'Order of items on packing slips',
    packing_logo: 'Packing slip logo',
    packing_footer: 'Packing slip footer',
    group_sku_pattern: 'Group SKU pattern',
    insert_exact_match: 'Link imported listings by SKU',
    cost_precision: 'Cost precision',
  } satisfies Record<Exclude<keyof Config, 'constants'>, string>),
);

/** The log names a setting by its key in the API. */
export function subjectOf({ area, subject }: AuditEntry): string {
  return (area === 'settings' ? NAMES.get(subject) : undefined) ?? subject;
}
