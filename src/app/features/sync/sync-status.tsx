import {
  CloudAlert,
  CloudCheck,
  CloudOff,
  RefreshCw,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { useSnapshot } from 'valtio';
import { unsent } from '../../../offline/outbox.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { connection } from '../../state/connection.ts';
import { Age } from '../../ui/age.tsx';
import type { Tone } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { cx } from '../../ui/class-names.ts';
import { Muted } from '../../ui/layout.tsx';
import { Panel } from '../../ui/overlays.tsx';
import tones from '../../ui/tones.module.css';
import { ChangeItem, RejectedItem, StuckItem } from './needs-attention.tsx';
import styles from './sync.module.css';
import { TaskList, useRecentTasks } from './tasks.tsx';

const MAX_LISTED = 20;

const LOOKS: Record<
  typeof connection.status,
  { word: string; icon: LucideIcon; tone: Tone; meaning: string }
> = {
  connecting: {
    word: 'Connecting',
    icon: RefreshCw,
    tone: 'neutral',
    meaning: 'Looking for the server.',
  },
  online: {
    word: 'Online',
    icon: CloudCheck,
    tone: 'neutral',
    meaning: 'Changes reach the server as you make them.',
  },
  offline: {
    word: 'Offline',
    icon: CloudOff,
    tone: 'warning',
    meaning: 'Keep working. Changes are saved here, and sent when the server can be reached.',
  },
  failing: {
    word: 'Not syncing',
    icon: CloudAlert,
    tone: 'danger',
    meaning: 'Your changes are kept, and will be sent again.',
  },
};

/** The connection state that is always in view, and behind it everything unsent or refused. */
export function SyncStatus(): ReactNode {
  const { outbox, rejections } = useApp();
  const { word, icon: Icon, tone } = LOOKS[useSnapshot(connection).status];
  const waiting = unsent(outbox).length;
  const tasks = useRecentTasks();
  const running = tasks.filter(({ status }) => status === 'running').length;
  const problems = rejections.length + outbox.filter(({ state }) => state.kind === 'stuck').length;
  const text = waiting > 0 ? `${word}, ${formatCount(waiting)} waiting` : word;

  const trigger = (
    <AriaButton
      className={styles.trigger}
      aria-label={`Sync: ${text}${problems > 0 ? `. Needs attention: ${problems}` : ''}`}
    >
      {problems > 0 && (
        <span className={cx(styles.pill, tones.danger)}>
          <TriangleAlert />
          <span className={styles.roomy}>Needs attention:</span> {formatCount(problems)}
        </span>
      )}
      {running > 0 && (
        <span className={cx(styles.pill, styles.roomy, tones.info)}>
          {countOf(running, 'task')} running
        </span>
      )}
      <span className={cx(styles.pill, tones[tone])}>
        <Icon />
        {text}
      </span>
    </AriaButton>
  );
  return (
    <Panel label="Sync and tasks" trigger={trigger}>
      {(close) => (
        <>
          <SyncDetails onOpen={close} />
          <TaskList tasks={tasks} />
        </>
      )}
    </Panel>
  );
}

function SyncDetails({ onOpen }: { onOpen: () => void }): ReactNode {
  const { outbox, rejections, workspace } = useApp();
  const { status, problem } = useSnapshot(connection);
  const syncedAt = useMirror(async (db) => (await db.state.get('mirror'))?.download?.syncedAt, []);
  const stuck = outbox.flatMap((entry) =>
    entry.state.kind === 'stuck' ? { entry, message: entry.state.message } : [],
  );
  const queued = outbox.filter(({ state }) => state.kind === 'queued');

  return (
    <>
      <div className={styles.summary}>
        <div>
          <h2>{LOOKS[status].word}</h2>
          <Muted>
            {syncedAt ? (
              <>
                Last synced <Age of={syncedAt} />
              </>
            ) : (
              'Nothing downloaded yet'
            )}
          </Muted>
        </div>
        <Button icon={RefreshCw} onPress={workspace.syncNow}>
          Sync now
        </Button>
      </div>
      <p>
        {status === 'failing' && problem} {LOOKS[status].meaning}
      </p>

      {rejections.length + stuck.length > 0 && (
        <section aria-label="Needs attention">
          <h3>Needs attention</h3>
          <ul>
            {rejections.map((rejection) => (
              <RejectedItem key={rejection.id} rejection={rejection} onOpen={onOpen} />
            ))}
            {stuck.map((item) => (
              <StuckItem key={item.entry.id} {...item} onOpen={onOpen} />
            ))}
          </ul>
        </section>
      )}
      {queued.length > 0 && (
        <section aria-label="Waiting to be sent">
          <h3>Waiting to be sent</h3>
          <ul>
            {queued.slice(0, MAX_LISTED).map((entry) => (
              <ChangeItem key={entry.id} change={entry} onOpen={onOpen} />
            ))}
          </ul>
          {queued.length > MAX_LISTED && (
            <Muted>and {formatCount(queued.length - MAX_LISTED)} more</Muted>
          )}
        </section>
      )}
    </>
  );
}
