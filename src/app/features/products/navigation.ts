import type { Destination } from '../../shell/targets.ts';

export const PRODUCT_TARGETS = {
  overview: { label: 'Overview', to: '/products', needs: ['ProductView'] },
  list: { label: 'All Products', to: '/products/list/{-$status}', needs: ['ProductView'] },
  groups: { label: 'Groups', to: '/products/groups', needs: ['ProductView'] },
  count: { label: 'Stock Count', to: '/products/count', needs: ['QuantityEdit'] },
  calculators: { label: 'Calculators', to: '/products/calculators', needs: ['CalculatorView'] },
  vendors: { label: 'Vendors', to: '/products/vendors', needs: ['VendorView'] },
  'purchase-orders': {
    label: 'Purchase Orders',
    to: '/products/purchase-orders',
    needs: ['PurchaseView'],
  },
  'csv-update': { label: 'CSV Update', to: '/products/csv-update', needs: ['ProductEdit'] },
  'remote-update': {
    label: 'Remote Update',
    to: '/products/remote-update/{-$channel}/{-$locator}',
    needs: ['ListingEdit'],
  },
} satisfies Record<string, Destination>;

export const PRODUCT_DESTINATIONS: Destination[] = Object.values(PRODUCT_TARGETS);
