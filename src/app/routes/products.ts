import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { parseProductListSearch } from '../features/products/list-search.ts';
import { inApp } from './root.ts';

export const productRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/products/list/{-$status}',
    staticData: { title: 'Products', needs: ['ProductView'] },
    validateSearch: parseProductListSearch,
    component: lazyRouteComponent(
      () => import('../features/products/list-page.tsx'),
      'ProductListPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/csv-update',
    staticData: { title: 'CSV Product Update', needs: ['ProductEdit'] },
    component: lazyRouteComponent(
      () => import('../features/product-import/import-page.tsx'),
      'ImportPage',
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
] as const;
