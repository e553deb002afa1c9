import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { parseOrderFilter } from '../features/orders/search-params.ts';
import { inApp } from './root.ts';

export const orderRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/orders',
    staticData: { title: 'Orders Overview', needs: ['OrderView'] },
    component: lazyRouteComponent(
      () => import('../features/orders/overview-page.tsx'),
      'OverviewPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/ready',
    staticData: { title: 'Ready to Ship', needs: ['OrderView'] },
    validateSearch: ({ show }): { show?: 'ready' | 'packed' } =>
      show === 'ready' || show === 'packed' ? { show } : { show: undefined },
    component: lazyRouteComponent(() => import('../features/orders/ready-page.tsx'), 'ReadyPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/pending',
    staticData: { title: 'Pending Orders', needs: ['OrderView'] },
    component: lazyRouteComponent(
      () => import('../features/orders/pending-page.tsx'),
      'PendingPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/search',
    staticData: { title: 'Order Search', needs: ['OrderView'] },
    validateSearch: parseOrderFilter,
    component: lazyRouteComponent(() => import('../features/orders/search-page.tsx'), 'SearchPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/exceptions',
    staticData: { title: 'Order Exceptions', needs: ['OrderView'] },
    component: lazyRouteComponent(
      () => import('../features/orders/exceptions-page.tsx'),
      'ExceptionsPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/flags',
    staticData: { title: 'Customer Flags', needs: ['OrderView'] },
    component: lazyRouteComponent(() => import('../features/orders/flags-page.tsx'), 'FlagsPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/new',
    staticData: { title: 'New Order', needs: ['QuantityEdit'], oneOff: true },
    component: lazyRouteComponent(
      () => import('../features/orders/new-order-page.tsx'),
      'NewOrderPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/$id',
    staticData: { title: 'Order', needs: ['OrderView'] },
    component: lazyRouteComponent(() => import('../features/orders/order-page.tsx'), 'OrderPage'),
  }),
] as const;
