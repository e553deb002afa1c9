import { Navigate, Outlet, useMatches } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { AppDataProvider, useApp } from '../data/context.tsx';
import { useSession } from '../state/session.ts';
import { Drawer } from '../ui/overlays.tsx';
import { useMedia } from '../ui/use-media.ts';
import styles from './app-layout.module.css';
import { NotPermitted } from './dead-ends.tsx';
import { Header } from './header.tsx';
import { Navigation } from './navigation.tsx';
import { Notices } from './notices.tsx';

/** The guard and the frame around every screen that needs a sign-in. */
export function AppLayout(): ReactNode {
  const state = useSession();
  if (state.kind === 'starting') return null;
  if (state.kind === 'signed-out') return <Navigate to="/login" replace />;
  return (
    <AppDataProvider
      key={state.workspace.db.name}
      signIn={state.signIn}
      workspace={state.workspace}
    >
      <Frame />
    </AppDataProvider>
  );
}

function Frame(): ReactNode {
  const { can } = useApp();
  const needs = useMatches({ select: (matches) => matches.at(-1)?.staticData.needs });
  const hasSidebar = useMedia('(width >= 1024px)');
  const [drawerOpen, setDrawerOpen] = useState(false);
  const closeDrawer = (): void => setDrawerOpen(false);

  return (
    <div className={styles.frame}>
      {hasSidebar && (
        <div className={styles.sidebar}>
          <Navigation />
        </div>
      )}
      {!hasSidebar && drawerOpen && (
        <Drawer title="Navigation" onClose={closeDrawer}>
          <Navigation onNavigate={closeDrawer} />
        </Drawer>
      )}
      <div className={styles.content}>
        <Header onOpenNavigation={hasSidebar ? undefined : () => setDrawerOpen(true)} />
        <main className={styles.main}>
          <Notices />
          {!needs || can(...needs) ? <Outlet /> : <NotPermitted />}
        </main>
      </div>
    </div>
  );
}
