import type { Destination } from '../../shell/targets.ts';

export const PRODUCT_DESTINATIONS: Destination[] = [
  { label: 'All Products', to: '/products/list/{-$status}', needs: ['ProductView'] },
  { label: 'Calculators', to: '/products/calculators', needs: ['CalculatorView'] },
  { label: 'Vendors', to: '/products/vendors', needs: ['VendorView'] },
  { label: 'Purchase Orders', to: '/products/purchase-orders', needs: ['PurchaseView'] },
  { label: 'CSV Update', to: '/products/csv-update', needs: ['ProductEdit'] },
];
