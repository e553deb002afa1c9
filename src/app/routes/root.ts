import { createRootRoute, createRoute } from '@tanstack/react-router';
import { AppLayout } from '../shell/app-layout.tsx';
import { NotFoundPage } from '../shell/dead-ends.tsx';
import { RootLayout } from '../shell/root-layout.tsx';

export const root = createRootRoute({ component: RootLayout, notFoundComponent: NotFoundPage });

/** The parent of every screen that needs a sign-in and a chosen account. */
export const app = createRoute({ getParentRoute: () => root, id: 'app', component: AppLayout });

export const inApp = (): typeof app => app;
