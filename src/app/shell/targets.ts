import type { Permission } from '../../domain/accounts/permissions.ts';
import type { AppData } from '../data/context.tsx';

/** Who a screen is for. Routes and the navigation both say so with this. */
export interface Audience {
  /** Anyone with one of these. */
  needs?: Permission[];
  ownerOnly?: boolean;
  /** Only in an account that has switched this on. */
  setting?: 'enable_shipping';
}

export interface Destination extends Audience {
  label: string;
  to: string;
  hash?: string;
  badge?: 'ready' | 'pending' | 'exceptions';
}

export function isFor(
  { needs, ownerOnly, setting }: Audience,
  { can, account, config }: Pick<AppData, 'can' | 'account' | 'config'>,
): boolean {
  return (
    (!needs || can(...needs)) &&
    (!ownerOnly || account.role === 'owner') &&
    (!setting || config[setting])
  );
}

/** The screens that other screens lead to, by name. */
export const TARGETS = {
  dashboard: { label: 'Dashboard', to: '/' },
  orders: { label: 'Overview', to: '/orders', needs: ['OrderView'] },
  'orders.ready': {
    label: 'Ready to Ship',
    to: '/orders/ready',
    needs: ['OrderView'],
    badge: 'ready',
  },
  'orders.pack': { label: 'Scan and Pack', to: '/orders/pack', needs: ['OrderView'] },
  'orders.shipping': {
    label: 'Ship Orders',
    to: '/orders/shipping',
    needs: ['ShippingCreate'],
    setting: 'enable_shipping',
  },
  'orders.pending': {
    label: 'Pending',
    to: '/orders/pending',
    needs: ['OrderView'],
    badge: 'pending',
  },
  'orders.exceptions': {
    label: 'Exceptions',
    to: '/orders/exceptions',
    needs: ['OrderView'],
    badge: 'exceptions',
  },
  'orders.search': { label: 'Order Search', to: '/orders/search', needs: ['OrderView'] },
  'orders.flags': { label: 'Customer Flags', to: '/orders/flags', needs: ['OrderView'] },
  'orders.metrics-import': {
    label: 'Metrics Import',
    to: '/orders/metrics-import',
    needs: ['MetricsCreate'],
  },
  imports: { label: 'Overview', to: '/imports', needs: ['ProductCreate', 'ListingCreate'] },
  'imports.unlinked': {
    label: 'Unlinked Listings',
    to: '/imports/unlinked',
    needs: ['ProductCreate', 'ListingCreate'],
  },
  reports: { label: 'Sales', to: '/reports', needs: ['ReportView'] },
  'reports.product-tags': {
    label: 'Tag Report',
    to: '/reports/product-tags',
    needs: ['ReportView'],
  },
  'reports.sales-velocity': {
    label: 'Sales Velocity',
    to: '/reports/sales-velocity',
    needs: ['ReportView'],
  },
  'reports.reorder': { label: 'Reorder', to: '/reports/reorder', needs: ['ReportView'] },
  account: { label: 'Account Home', to: '/account' },
  'account.user': { label: 'My Profile', to: '/account/user' },
  'account.company': { label: 'Company', to: '/account/company' },
  'account.users': {
    label: 'Users',
    to: '/account/users',
    needs: ['UserCreate', 'UserEdit', 'UserDelete'],
  },
  'account.channels': {
    label: 'Channels',
    to: '/account/channels',
    needs: ['ChannelConfig', 'ChannelCreate', 'OrderConfig', 'ShippingConfig'],
  },
  'account.postage': {
    label: 'Postage',
    to: '/account/shipping/stamps',
    needs: ['ShippingConfig', 'ShippingView'],
  },
  'account.billing': { label: 'Billing', to: '/account/billing', ownerOnly: true },
  'account.emails': { label: 'E-mail Settings', to: '/account/emails', ownerOnly: true },
  'account.audit': { label: 'Audit Log', to: '/account/audit', ownerOnly: true },
  settings: { label: 'Settings Home', to: '/settings' },
  'settings.products': {
    label: 'Product Settings',
    to: '/settings/products',
    needs: ['ProductConfig', 'CalculatorConfig', 'ProductCreate', 'ListingCreate'],
  },
  'settings.tags': {
    label: 'Product Tags',
    to: '/settings/products',
    hash: 'tags',
    needs: ['ReportConfig'],
  },
  'settings.orders': { label: 'Order Settings', to: '/settings/orders', needs: ['OrderConfig'] },
} satisfies Record<string, Destination>;
