import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { root } from './root.ts';

const outside = (): typeof root => root;

/** The screens on the way in, which the guard does not cover. */
export const entryRoutes = [
  createRoute({
    getParentRoute: outside,
    path: '/login',
    staticData: { title: 'Login' },
    component: lazyRouteComponent(() => import('../features/auth/entry-page.tsx'), 'EntryPage'),
  }),
  createRoute({
    getParentRoute: outside,
    path: '/account-select',
    component: lazyRouteComponent(
      () => import('../features/auth/account-select-page.tsx'),
      'AccountSelectPage',
    ),
  }),
  createRoute({
    getParentRoute: outside,
    path: '/password-reset',
    staticData: { title: 'Reset Password' },
    component: lazyRouteComponent(
      () => import('../features/auth/password-reset-page.tsx'),
      'PasswordResetPage',
    ),
  }),
  createRoute({
    getParentRoute: outside,
    path: '/invitation',
    staticData: { title: 'Invitation' },
    component: lazyRouteComponent(
      () => import('../features/auth/invitation-page.tsx'),
      'InvitationPage',
    ),
  }),
  createRoute({
    getParentRoute: outside,
    path: '/devices',
    staticData: { title: 'Set Up a Tablet' },
    component: lazyRouteComponent(
      () => import('../features/devices/devices-page.tsx'),
      'DevicesPage',
    ),
  }),
] as const;
