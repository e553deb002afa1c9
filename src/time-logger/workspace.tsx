import { ChartNoAxesColumn, Lock, Settings, Timer } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { Button } from '../app/ui/button.tsx';
import { TwoLines } from '../app/ui/layout.tsx';
import type { Access, Person } from '../offline/time-logger/device-entry.ts';
import { useLogbook } from './logbook.ts';
import { HOME } from './service-worker.ts';
import { Logo } from './splash.tsx';
import { SyncBadge, SyncNotices } from './sync-state.tsx';
import styles from './time-logger.module.css';
import { TimerPage } from './timer-page.tsx';

const SummaryPage = lazy(() => import('./summary-page.tsx'));
const DeviceDialog = lazy(() => import('./device-dialog.tsx'));

const TIMER = { path: HOME, title: 'Time Logger', tab: 'Timer', icon: Timer };
const SUMMARY = {
  path: `${HOME}/summary`,
  title: 'Time Logger Summary',
  tab: 'Summary',
  icon: ChartNoAxesColumn,
};
type Screen = typeof TIMER;

/** Two screens need no router. */
function useScreen(): [screen: Screen, open: (screen: Screen) => void] {
  const current = (): Screen => (location.pathname === SUMMARY.path ? SUMMARY : TIMER);
  const [screen, setScreen] = useState(current);
  useEffect(() => {
    const follow = (): void => setScreen(current);
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  function open(next: Screen): void {
    if (next !== screen) history.pushState(null, '', next.path);
    setScreen(next);
    scrollTo(0, 0);
  }
  return [screen, open];
}

export interface Visit {
  person: Person;
  hasPin: boolean;
  onAccess: (access: Access) => void;
  onLock: () => void;
  onPair: () => void;
}

/** What somebody sees once they are in. */
export function Workspace(visit: Visit): ReactNode {
  const { person, hasPin, onLock, onPair } = visit;
  const logbook = useLogbook(person);
  const [screen, open] = useScreen();
  const [settingsOpen, setSettingsOpen] = useState(false);
  if (!logbook) return null;

  return (
    <div className={styles.workspace}>
      <title>{`${screen.title} · Packhouse`}</title>
      <header className={styles.bar}>
        <Logo size={32} />
        <TwoLines second={person.name}>
          <h1>{screen === TIMER ? screen.title : screen.tab}</h1>
        </TwoLines>
        <SyncBadge logbook={logbook} />
        {hasPin && <Button variant="quiet" icon={Lock} aria-label="Lock" onPress={onLock} />}
        <Button
          variant="quiet"
          icon={Settings}
          aria-label="This device"
          onPress={() => setSettingsOpen(true)}
        />
      </header>
      <main>
        <SyncNotices logbook={logbook} onPair={onPair} />
        <Suspense>
          {screen === TIMER ? <TimerPage logbook={logbook} /> : <SummaryPage logbook={logbook} />}
        </Suspense>
      </main>
      <nav className={styles.tabs}>
        {[TIMER, SUMMARY].map((each) => (
          <a
            key={each.path}
            href={each.path}
            aria-current={each === screen ? 'page' : undefined}
            onClick={(event) => {
              event.preventDefault();
              open(each);
            }}
          >
            <each.icon />
            {each.tab}
          </a>
        ))}
      </nav>
      <Suspense>
        {settingsOpen && (
          <DeviceDialog {...visit} logbook={logbook} onClose={() => setSettingsOpen(false)} />
        )}
      </Suspense>
    </div>
  );
}
