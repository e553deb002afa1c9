import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { inApp } from './root.ts';

export function chosenOrders({ orders }: Record<string, unknown>): { orders?: string | number } {
  return { orders: typeof orders === 'string' || typeof orders === 'number' ? orders : undefined };
}

export const packingRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/orders/pack',
    staticData: { title: 'Scan and Pack', needs: ['OrderView'] },
    validateSearch: chosenOrders,
    component: lazyRouteComponent(() => import('../features/packing/pack-page.tsx'), 'PackPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/packing-slips',
    staticData: { title: 'Packing Slips', needs: ['OrderView'] },
    validateSearch: chosenOrders,
    component: lazyRouteComponent(() => import('../features/packing/slips-page.tsx'), 'SlipsPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/pick-list',
    staticData: { title: 'Pick List', needs: ['OrderView'] },
    validateSearch: chosenOrders,
    component: lazyRouteComponent(
      () => import('../features/packing/pick-list-page.tsx'),
      'PickListPage',
    ),
  }),
] as const;
