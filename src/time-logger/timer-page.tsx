import { Play, Plus } from 'lucide-react';
import { lazy, Suspense, useRef, useState, type ReactNode } from 'react';
import { BareForm } from '../app/forms/bare-form.tsx';
import { useForm } from '../app/forms/use-form.ts';
import { Button } from '../app/ui/button.tsx';
import { Card, TwoLines } from '../app/ui/layout.tsx';
import {
  activitiesOf,
  activityKey,
  type Activity,
  type TimeEntry,
} from '../domain/time-logs/entries.ts';
import { later, type Instant } from '../domain/time.ts';
import { newUuid } from '../offline/uuid.ts';
import { ACTIVITY_FIELDS, ActivityFields, activityIn } from './activity-fields.tsx';
import { EntryList } from './entry-list.tsx';
import { nameOf } from './format.ts';
import { changeTo, type Logbook } from './logbook.ts';
import { RunningTimer } from './running-timer.tsx';
import styles from './time-logger.module.css';

const EntryDialog = lazy(() => import('./entry-dialog.tsx'));

const RECENT = 3;
/** A tap changes what lies under the finger, so a second one this soon after it is a slip. */
const DOUBLE_TAP_MS = 400;

function stopping(entry: TimeEntry, now: Instant): ReturnType<typeof changeTo> {
  const changes = { end: later(entry.start, now) };
  const args = { client_id: entry.client_id, changes, ifRunning: true };
  return changeTo(entry, { name: 'timeLog.update', args });
}

export function TimerPage({ logbook }: { logbook: Logbook }): ReactNode {
  const { entries, queue } = logbook;
  const [editing, setEditing] = useState<TimeEntry | 'new'>();
  const startedAtMs = useRef(-Infinity);
  const known = activitiesOf(entries);
  // There can be several, if two devices each started one while they were apart.
  const running = entries.filter(({ end }) => end === null);
  const recent = known
    .filter((activity) => !running.some((entry) => activityKey(entry) === activityKey(activity)))
    .slice(0, RECENT);

  function start(activity: Activity): Promise<boolean> {
    const now = new Date().toISOString();
    const args = { ...activity, client_id: newUuid(), start: now, end: null };
    return queue([
      ...running.map((entry) => stopping(entry, now)),
      changeTo(activity, { name: 'timeLog.create', args }),
    ]);
  }

  function restart(activity: Activity, atMs: number): void {
    if (atMs - startedAtMs.current < DOUBLE_TAP_MS) return;
    startedAtMs.current = atMs;
    void start(activity);
  }

  return (
    <>
      {running.map((entry) => (
        <RunningTimer
          key={entry.client_id}
          entry={entry}
          onEdit={() => setEditing(entry)}
          onStop={() => void queue([stopping(entry, new Date().toISOString())])}
        />
      ))}
      {running.length === 0 && <StartForm known={known} onStart={start} />}
      {recent.length > 0 && (
        <Card title={running.length > 0 ? 'Switch to' : 'Recent'} flush>
          {recent.map((activity) => (
            <button
              key={activityKey(activity)}
              type="button"
              className={styles.row}
              aria-label={`Start ${nameOf(activity)}`}
              onClick={({ timeStamp }) => restart(activity, timeStamp)}
            >
              <TwoLines second={activity.task}>{activity.project}</TwoLines>
              <span className={styles.play}>
                <Play />
              </span>
            </button>
          ))}
        </Card>
      )}
      <Button icon={Plus} onPress={() => setEditing('new')}>
        Add time
      </Button>
      <EntryList entries={entries} onOpen={setEditing} />
      <Suspense>
        {editing && (
          <EntryDialog
            logbook={logbook}
            entry={editing === 'new' ? undefined : editing}
            onClose={() => setEditing(undefined)}
          />
        )}
      </Suspense>
    </>
  );
}

interface StartFormProps {
  known: readonly Activity[];
  onStart: (activity: Activity) => Promise<boolean>;
}

function StartForm({ known, onStart }: StartFormProps): ReactNode {
  const form = useForm({
    initial: { project: '', task: '' },
    fields: ACTIVITY_FIELDS,
    onSubmit: async (values) => ({ success: await onStart(activityIn(values)) }),
  });
  return (
    <Card>
      <BareForm form={form}>
        <div className={styles.pair}>
          <ActivityFields form={form} known={known} />
        </div>
        <Button type="submit" variant="primary" icon={Play}>
          Start
        </Button>
      </BareForm>
    </Card>
  );
}
