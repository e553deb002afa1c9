import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { TARGETS } from '../shell/targets.ts';
import { chosenOrders } from './packing.ts';
import { inApp } from './root.ts';

export const shippingRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/orders/shipping',
    staticData: { ...TARGETS['orders.shipping'], title: 'Ship Orders' },
    validateSearch: (search): ReturnType<typeof chosenOrders> & { order?: number } => ({
      ...chosenOrders(search),
      order: typeof search.order === 'number' ? search.order : undefined,
    }),
    component: lazyRouteComponent(() => import('../features/shipping/ship-page.tsx'), 'ShipPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/shipping/stamps',
    staticData: TARGETS['account.postage'],
    component: lazyRouteComponent(
      () => import('../features/postage/postage-page.tsx'),
      'PostagePage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/shipping/signed-in',
    staticData: { needs: ['ShippingConfig'], oneOff: true },
    component: lazyRouteComponent(
      () => import('../features/postage/signed-in-page.tsx'),
      'PostageSignedInPage',
    ),
  }),
] as const;
