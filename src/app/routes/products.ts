import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { parseProductListSearch } from '../features/product-list/list-search.ts';
import { inApp } from './root.ts';

export const productRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/products',
    staticData: { title: 'Products Overview', needs: ['ProductView'] },
    component: lazyRouteComponent(
      () => import('../features/products/overview-page.tsx'),
      'ProductsOverviewPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/groups',
    staticData: { title: 'Groups', needs: ['ProductView'] },
    component: lazyRouteComponent(() => import('../features/groups/groups-page.tsx'), 'GroupsPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/count',
    staticData: { title: 'Stock Count', needs: ['QuantityEdit'] },
    validateSearch: ({ area }): { area?: string } => ({
      area: typeof area === 'string' || typeof area === 'number' ? String(area) : undefined,
    }),
    component: lazyRouteComponent(
      () => import('../features/stock-count/count-page.tsx'),
      'CountPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/list/{-$status}',
    staticData: { title: 'Products', needs: ['ProductView'] },
    validateSearch: parseProductListSearch,
    component: lazyRouteComponent(
      () => import('../features/product-list/list-page.tsx'),
      'ProductListPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/create/{-$product}',
    staticData: { title: 'Create Product', needs: ['ProductCreate'], oneOff: true },
    component: lazyRouteComponent(
      () => import('../features/products/create-page.tsx'),
      'CreateProductPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/$product',
    staticData: { needs: ['ProductView'] },
    component: lazyRouteComponent(
      () => import('../features/products/product-page.tsx'),
      'ProductPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/$product/listings/$channel/remote-properties',
    staticData: { title: 'Products', needs: ['ListingReportView', 'ListingEdit'] },
    // A product can have several listings on one channel.
    validateSearch: ({ listing }): { listing?: number } => ({
      listing: typeof listing === 'number' ? listing : undefined,
    }),
    component: lazyRouteComponent(
      () => import('../features/remote-properties/report-page.tsx'),
      'ReportPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/remote-update/{-$channel}/{-$locator}',
    staticData: { title: 'Remote Update', needs: ['ListingEdit'] },
    component: lazyRouteComponent(
      () => import('../features/remote-properties/update-page.tsx'),
      'UpdatePage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/vendors',
    staticData: { title: 'Vendors', needs: ['VendorView'] },
    component: lazyRouteComponent(
      () => import('../features/vendors/vendors-page.tsx'),
      'VendorsPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/vendors/$id',
    staticData: { needs: ['VendorView'] },
    component: lazyRouteComponent(
      () => import('../features/vendors/vendor-page.tsx'),
      'VendorPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/purchase-orders',
    staticData: { title: 'Purchase Orders', needs: ['PurchaseView'] },
    validateSearch: ({ view }): { view?: 'completed' } => ({
      view: view === 'completed' ? view : undefined,
    }),
    component: lazyRouteComponent(
      () => import('../features/purchasing/purchase-orders-page.tsx'),
      'PurchaseOrdersPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/purchase-orders/$id',
    staticData: { needs: ['PurchaseView'] },
    component: lazyRouteComponent(
      () => import('../features/purchasing/purchase-order-page.tsx'),
      'PurchaseOrderPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/calculators',
    staticData: { title: 'Calculators', needs: ['CalculatorView'] },
    component: lazyRouteComponent(
      () => import('../features/pricing/calculators-page.tsx'),
      'CalculatorsPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/calculators/$id',
    staticData: { title: 'Calculator', needs: ['CalculatorView'] },
    component: lazyRouteComponent(
      () => import('../features/pricing/calculator-page.tsx'),
      'CalculatorPage',
    ),
  }),
] as const;
