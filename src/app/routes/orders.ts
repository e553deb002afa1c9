import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { inApp } from './root.ts';

export const orderRoutes = [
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
    path: '/orders/$id',
    staticData: { title: 'Order', needs: ['OrderView'] },
    component: lazyRouteComponent(() => import('../features/orders/order-page.tsx'), 'OrderPage'),
  }),
] as const;
