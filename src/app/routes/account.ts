import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { inApp } from './root.ts';

export const accountRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/account/channels',
    staticData: { needs: ['ChannelConfig', 'ChannelCreate'] },
    component: lazyRouteComponent(
      () => import('../features/channels/channels-page.tsx'),
      'ChannelsPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/channels/$channel',
    staticData: { needs: ['ChannelConfig', 'ChannelCreate'] },
    component: lazyRouteComponent(
      () => import('../features/channels/channel-page.tsx'),
      'ChannelPage',
    ),
  }),
] as const;
