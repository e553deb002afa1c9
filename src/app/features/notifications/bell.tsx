import { Bell as BellIcon, X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { StoredNotification } from '../../../domain/wire/account.ts';
import { api, explain } from '../../api/client.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp } from '../../data/context.tsx';
import { addMessage } from '../../state/messages.ts';
import { showError } from '../../state/toasts.ts';
import { Age } from '../../ui/age.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Muted } from '../../ui/layout.tsx';
import { Panel } from '../../ui/overlays.tsx';
import { SafeHtml } from '../../ui/safe-html.tsx';
import styles from './bell.module.css';

/** The screen that a notification links to says the same itself, and a message would cover its buttons. */
function leadsHere(html: string): boolean {
  return html.includes(`href="${location.pathname}"`);
}

/** Shows each notification that arrives while the app is open as a message too. */
function useAnnouncements(stored: StoredNotification[] | undefined): void {
  const newestSeen = useRef<number>(undefined);
  useEffect(() => {
    if (!stored) return;
    const seen = newestSeen.current;
    for (const { id, payload } of stored)
      if (seen !== undefined && id > seen && !leadsHere(payload.data.message))
        addMessage({ ...payload.data, autoClose: true });
    newestSeen.current = Math.max(seen ?? 0, ...stored.map(({ id }) => id));
  }, [stored]);
}

export function Bell(): ReactNode {
  const revision = useSnapshot(useApp().workspace.revisions).notifications;
  const { data, failure, reload } = useServerData<{ messages: StoredNotification[] }>(
    '/api/notifications',
    revision,
  );
  const stored = data?.messages ?? [];
  useAnnouncements(data?.messages);

  async function dismiss(id: number): Promise<void> {
    const result = await api('DELETE', `/api/notifications/${id}`);
    if (result.success) reload();
    else showError(explain(result));
  }

  return (
    <div className={styles.bell}>
      <Panel
        label="Notifications"
        trigger={
          <Button variant="quiet" icon={BellIcon} aria-label={`Notifications: ${stored.length}`} />
        }
      >
        {() => (
          <>
            <h2>Notifications</h2>
            {stored.length === 0 && (
              <Muted>
                {failure?.message ?? 'Nothing new. Problems with a channel, for one, show up here.'}
              </Muted>
            )}
            {stored.map(
              ({
                id,
                created_at,
                payload: {
                  data: { type, title, message },
                },
              }) => (
                <Banner
                  key={id}
                  tone={type}
                  title={title}
                  action={
                    <Button
                      variant="quiet"
                      icon={X}
                      aria-label={`Dismiss: ${title}`}
                      onPress={() => void dismiss(id)}
                    />
                  }
                >
                  <SafeHtml html={message} />{' '}
                  <Muted>
                    <Age of={created_at} />
                  </Muted>
                </Banner>
              ),
            )}
          </>
        )}
      </Panel>
      {stored.length > 0 && <span className={styles.dot} />}
    </div>
  );
}
