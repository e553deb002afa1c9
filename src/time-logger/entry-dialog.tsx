import { useState, type ReactNode } from 'react';
import { formatDateTime } from '../app/format.ts';
import { BareForm } from '../app/forms/bare-form.tsx';
import { FieldRow, FormActions } from '../app/forms/form.tsx';
import { useForm } from '../app/forms/use-form.ts';
import { Banner } from '../app/ui/banner.tsx';
import { Button } from '../app/ui/button.tsx';
import { Confirm } from '../app/ui/confirm.tsx';
import { TextField } from '../app/ui/fields.tsx';
import { Facts } from '../app/ui/layout.tsx';
import { Dialog } from '../app/ui/overlays.tsx';
import {
  ENDS_BEFORE_START,
  endsBeforeStart,
  overlap,
  secondsOf,
  type Span,
  type TimeEntry,
} from '../domain/time-logs/entries.ts';
import { readWallTime, wallTimeIn, type WallTime } from '../domain/time-logs/wall-time.ts';
import { addMs, HOUR_MS } from '../domain/time.ts';
import type { TimeLogCommand, TimeLogFields } from '../domain/wire/time-log.ts';
import { newUuid } from '../offline/uuid.ts';
import { ACTIVITY_FIELDS, ActivityFields, activityIn } from './activity-fields.tsx';
import { formatDuration, formatSpan, nameOf, TIME_ZONE } from './format.ts';
import { changeTo, type Logbook } from './logbook.ts';

const NO_SUCH_TIME = 'Give a date and time that exists. The clocks skip an hour in spring.';

type Typed = Record<'start' | 'end', WallTime>;
type Reading = { span: Span; errors?: never } | { span?: never; errors: Partial<Typed> };

/** A field that was left alone keeps its instant, which its text cannot tell in a repeated hour. */
function readSpan(typed: Typed, saved: Span | undefined): Reading {
  const start = readWallTime(TIME_ZONE, typed.start, { shown: saved?.start });
  if (!start) return { errors: { start: NO_SUCH_TIME } };
  if (typed.end === '' && saved?.end === null) return { span: { start, end: null } };

  const end = readWallTime(TIME_ZONE, typed.end, { shown: saved?.end, notBefore: start });
  if (!end) return { errors: { end: NO_SUCH_TIME } };
  const span = { start, end };
  return endsBeforeStart(span) ? { errors: { end: ENDS_BEFORE_START } } : { span };
}

/** Only what differs is sent, so that another device's edit of another field stands. */
function commandFor(fields: TimeLogFields, saved: TimeEntry | undefined): TimeLogCommand {
  if (!saved) return { name: 'timeLog.create', args: { ...fields, client_id: newUuid() } };
  const changes = Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => saved[name as keyof TimeLogFields] !== value),
  );
  return { name: 'timeLog.update', args: { client_id: saved.client_id, changes } };
}

interface Props {
  logbook: Logbook;
  /** Absent for a new one. */
  entry: TimeEntry | undefined;
  onClose: () => void;
}

export default function EntryDialog({ logbook, entry, onClose }: Props): ReactNode {
  const [deleting, setDeleting] = useState(false);
  if (entry?.billed) return <BilledEntry entry={entry} onClose={onClose} />;
  if (entry && deleting) {
    const args = { client_id: entry.client_id };
    return (
      <Confirm
        title="Delete this entry?"
        confirmLabel="Delete entry"
        onConfirm={() => logbook.queue([changeTo(entry, { name: 'timeLog.delete', args })])}
        onClose={onClose}
      >
        {nameOf(entry)}, {formatSpan(entry)}
      </Confirm>
    );
  }
  return (
    <Dialog title={entry ? 'Edit entry' : 'Add time'} onClose={onClose}>
      <EntryForm
        logbook={logbook}
        entry={entry}
        onClose={onClose}
        onDelete={() => setDeleting(true)}
      />
    </Dialog>
  );
}

function EntryForm({
  logbook,
  entry,
  onClose,
  onDelete,
}: Props & { onDelete: () => void }): ReactNode {
  const [now] = useState(() => new Date().toISOString());
  const shown = entry ?? { project: '', task: '', start: addMs(now, -HOUR_MS), end: now };
  const form = useForm({
    initial: {
      project: shown.project,
      task: shown.task,
      start: wallTimeIn(TIME_ZONE, shown.start),
      end: shown.end === null ? '' : wallTimeIn(TIME_ZONE, shown.end),
    },
    fields: {
      ...ACTIVITY_FIELDS,
      start: { label: 'Start', rules: 'required' },
      end: { label: 'End', rules: shown.end === null ? '' : 'required' },
    },
    force: true,
    async onSubmit(values, changed) {
      const { span, errors } = readSpan(values, entry);
      if (errors) return { success: false, code: 'invalid_input', message: '', errors };
      const fields = { ...activityIn(values), ...span };
      const success =
        Object.keys(changed).length === 0 ||
        (await logbook.queue([changeTo(fields, commandFor(fields, entry))]));
      if (success) onClose();
      return { success };
    },
  });

  const { span } = readSpan(form.values, entry);
  const other =
    span &&
    logbook.entries.find((each) => each.client_id !== entry?.client_id && overlap(each, span, now));
  const length = span?.end ? formatDuration(secondsOf(span)) : undefined;

  return (
    <BareForm form={form}>
      <ActivityFields form={form} known={logbook.entries} />
      <FieldRow>
        <TextField {...form.field('start')} type="datetime-local" />
        <TextField
          {...form.field('end')}
          type="datetime-local"
          help={span?.end === null ? 'Empty while the timer runs.' : length}
        />
      </FieldRow>
      {other && (
        <Banner tone="warning" title={`This overlaps ${nameOf(other)}`}>
          {formatSpan(other)}. Both will be counted.
        </Banner>
      )}
      {logbook.fault !== undefined && <Banner tone="danger">{logbook.fault}</Banner>}
      <FormActions>
        {entry && (
          <Button variant="danger" onPress={onDelete}>
            Delete
          </Button>
        )}
        <Button type="submit" variant="primary">
          Save
        </Button>
      </FormActions>
    </BareForm>
  );
}

function BilledEntry({ entry, onClose }: { entry: TimeEntry; onClose: () => void }): ReactNode {
  return (
    <Dialog title={nameOf(entry)} onClose={onClose}>
      <Banner tone="info">This entry has been billed, so it is locked.</Banner>
      <Facts
        items={[
          ['Start', formatDateTime(entry.start, TIME_ZONE)],
          ['End', formatDateTime(entry.end ?? entry.start, TIME_ZONE)],
          ['Time', formatDuration(secondsOf(entry))],
        ]}
      />
    </Dialog>
  );
}
