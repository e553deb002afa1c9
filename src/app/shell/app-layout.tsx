import { Navigate, Outlet, useMatches } from '@tanstack/react-router';
import { PanelLeftClose, PanelLeftOpen } from 'lucide-react';
import { lazy, Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { AppDataProvider, useApp } from '../data/context.tsx';
import { quickView, showQuickView } from '../features/quick-view/state.tsx';
import { preferences, setPreferences } from '../state/preferences.ts';
import { useSession } from '../state/session.ts';
import { Button } from '../ui/button.tsx';
import { Drawer } from '../ui/overlays.tsx';
import { useMedia } from '../ui/use-media.ts';
import styles from './app-layout.module.css';
import { NotPermitted, ShippingOff } from './dead-ends.tsx';
import { ExpiryWatch } from './expiry-watch.tsx';
import { Header } from './header.tsx';
import { Messages } from './messages.tsx';
import { Navigation } from './navigation.tsx';
import { Notices } from './notices.tsx';
import { isFor } from './targets.ts';
import { useScreenFocus } from './use-screen-focus.ts';

const QuickView = lazy(async () => ({
  default: (await import('../features/quick-view/quick-view.tsx')).QuickView,
}));

/** The guard around every screen that needs a sign-in and a chosen account. */
function Guard({ children }: { children: ReactNode }): ReactNode {
  const state = useSession();
  if (state.kind === 'starting') return null;
  // A form's guard has gone with its screen, so nobody could answer it.
  if (state.kind !== 'signed-in')
    return (
      <Navigate
        to={state.kind === 'signed-out' ? '/login' : '/account-select'}
        replace
        ignoreBlocker
      />
    );
  return (
    <AppDataProvider
      key={state.workspace.db.name}
      signIn={state.signIn}
      workspace={state.workspace}
    >
      {children}
      <ExpiryWatch />
    </AppDataProvider>
  );
}

export function AppLayout(): ReactNode {
  const { splash } = useMatches({ select: (matches) => matches.at(-1)?.staticData }) ?? {};
  return <Guard>{splash ? <Outlet /> : <Frame />}</Guard>;
}

function Frame(): ReactNode {
  const { subject } = useSnapshot(quickView);
  const hasSidebar = useMedia('(width >= 1024px)');
  const [drawerOpen, setDrawerOpen] = useState(false);
  const closeDrawer = (): void => setDrawerOpen(false);
  const main = useRef<HTMLElement>(null);
  useScreenFocus(main);
  useEffect(() => () => showQuickView(undefined), []);

  return (
    <div className={styles.frame}>
      <div className={styles.skip}>
        <Button onPress={() => main.current?.focus()}>Jump to content</Button>
      </div>
      {hasSidebar && <Sidebar />}
      {!hasSidebar && drawerOpen && (
        <Drawer title="Navigation" onClose={closeDrawer}>
          <Navigation onNavigate={closeDrawer} />
        </Drawer>
      )}
      <div className={styles.content}>
        <Header onOpenNavigation={hasSidebar ? undefined : () => setDrawerOpen(true)} />
        {/* Focusable, so that a screen with nothing to press can still be scrolled by keyboard. */}
        <main ref={main} className={styles.main} tabIndex={0}>
          <Notices />
          <Screen />
        </main>
      </div>
      <Messages />
      <Suspense>{subject && <QuickView subject={subject} />}</Suspense>
    </div>
  );
}

function Screen(): ReactNode {
  const app = useApp();
  const audience = useMatches({ select: (matches) => matches.at(-1)?.staticData }) ?? {};
  if (isFor(audience, app)) return <Outlet />;
  const onlySwitchedOff = isFor({ ...audience, setting: undefined }, app);
  return onlySwitchedOff ? <ShippingOff /> : <NotPermitted />;
}

function Sidebar(): ReactNode {
  const collapsed = useSnapshot(preferences).navigationCollapsed;
  const toggle = (
    <Button
      variant="quiet"
      icon={collapsed ? PanelLeftOpen : PanelLeftClose}
      aria-label={collapsed ? 'Expand navigation' : 'Collapse navigation'}
      onPress={() => setPreferences({ navigationCollapsed: !collapsed })}
    />
  );
  return (
    <div className={styles.sidebar} data-collapsed={collapsed || undefined}>
      <div>
        <Navigation footer={toggle} />
      </div>
    </div>
  );
}
