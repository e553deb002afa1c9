import { SearchX } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { VARIES } from '../../../domain/properties/check.ts';
import { fieldsOf, sectionsOf, type Field } from '../../../domain/properties/fields.ts';
import { linesOf, partOf } from '../../../domain/properties/values.ts';
import type { Channel } from '../../../domain/wire/channel.ts';
import type {
  PropertyReport,
  PropertySchema,
  PropertyUpdate,
} from '../../../domain/wire/remote-properties.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { countOf } from '../../format.ts';
import { UnsavedGuard } from '../../forms/form.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { SearchField, Switch } from '../../ui/fields.tsx';
import { Card, EmptyState, Muted } from '../../ui/layout.tsx';
import { IssueList, ListingIssues, propertyAt } from './parts.tsx';
import { PropertyInput } from './property-input.tsx';
import styles from './remote-properties.module.css';
import { UpdateResult } from './update-result.tsx';
import { useEdits, type Action, type Edits } from './use-edits.ts';

/** A type with more properties than this starts without those that are optional and empty. */
const SHORT_FORM = 30;

export interface EditorProps {
  channel: Channel;
  update: PropertyUpdate;
  report: PropertyReport;
  schema: PropertySchema;
  reload: () => void;
}

export function Editor({ channel, update, report, schema, reload }: EditorProps): ReactNode {
  const fields = useMemo(() => fieldsOf(schema), [schema]);
  const sections = useMemo(() => sectionsOf(schema), [schema]);
  const edits = useEdits(fields, report, update, reload);
  const [search, setSearch] = useState('');
  const [showsAll, setShowsAll] = useState(fields.size <= SHORT_FORM);

  const issues = edits.findings ?? (update.status === 'refused' ? update.issues : []);
  const errors = new Map(
    issues.flatMap(({ severity, field, message }) =>
      severity === 'error' && field !== undefined ? [[field, message] as const] : [],
    ),
  );
  const flagged = [...issues, ...report.issues].map(({ field = '' }) => propertyAt(field, fields));
  const isShown = ([name, { label, required }]: [string, Field]): boolean =>
    search.trim() === ''
      ? showsAll || required || flagged.includes(name) || edits.valueOf(name) !== undefined
      : label.toLowerCase().includes(search.trim().toLowerCase());
  const shown = sections
    .map((section) => ({ ...section, fields: section.fields.filter(isShown) }))
    .filter((section) => section.fields.length > 0);

  return (
    <>
      {edits.failure !== undefined && <Banner tone="danger">{edits.failure}</Banner>}
      <Findings edits={edits} fields={fields} />
      {!edits.findings && (
        <UpdateResult update={update} channelName={channel.internalName} fields={fields} />
      )}
      <ListingIssues issues={report.issues} fields={fields} />
      {report.varying.length > 0 && (
        <Muted>These properties are shared by all the variations of this listing.</Muted>
      )}
      <div className={styles.filters}>
        <SearchField label="Find a property" value={search} onChange={setSearch} />
        <Switch label="Show empty properties" value={showsAll} onChange={setShowsAll} />
      </div>
      {shown.length === 0 && <EmptyState icon={SearchX} title="No property has that name" />}
      {shown.map(({ title, fields: own }) => (
        <Card key={title} title={title}>
          {own.map(([name, field]) => (
            <Property key={name} {...{ name, field, report, edits, errors }} />
          ))}
        </Card>
      ))}
      <ActionBar edits={edits} channelName={channel.internalName} />
      {edits.dirty && <UnsavedGuard />}
    </>
  );
}

interface PropertyProps {
  name: string;
  field: Field;
  report: PropertyReport;
  edits: Edits;
  errors: ReadonlyMap<string, string>;
}

function Property({ name, field, report, edits, errors }: PropertyProps): ReactNode {
  const live = partOf(report.attributes, name);
  const varies = report.varying.includes(name);
  const note = field.readOnly
    ? 'The channel does not let this be changed.'
    : field.required && 'Required.';
  const help = varies ? VARIES : [note, field.help].filter(Boolean).join(' ');

  return (
    <div className={styles.property}>
      <PropertyInput
        field={{ ...field, help, readOnly: field.readOnly || varies }}
        paths={[name]}
        value={edits.valueOf(name)}
        onChange={(value) => edits.set(name, value)}
        errors={errors}
      />
      {edits.changed.includes(name) && (
        <div className={styles.before}>
          <Badge tone="info">Edited</Badge>
          <span>On the channel: {linesOf(field, live).join(' · ') || 'nothing'}</span>
          <Button
            variant="quiet"
            aria-label={`Undo the change to ${field.label}`}
            onPress={() => edits.set(name, live ?? null)}
          >
            Undo
          </Button>
        </div>
      )}
    </div>
  );
}

function Findings({
  edits: { findings },
  fields,
}: {
  edits: Edits;
  fields: ReadonlyMap<string, Field>;
}): ReactNode {
  if (!findings) return null;
  const hasError = findings.some(({ severity }) => severity === 'error');
  return (
    <Banner
      tone={hasError ? 'danger' : 'success'}
      title={hasError ? 'Mend these before sending' : 'The changes are ready to send'}
    >
      <IssueList issues={findings} fields={fields} />
    </Banner>
  );
}

interface BarProps {
  edits: Edits;
  channelName: string;
}

function ActionBar({ edits, channelName }: BarProps): ReactNode {
  const [isDiscarding, setDiscarding] = useState(false);
  const { changed, dirty, isOnItsWay, running } = edits;
  if (!dirty && (changed.length === 0 || isOnItsWay)) return null;

  // The outcome is told at the top of what may be a long form.
  const run = (action: Action): Promise<void> =>
    edits.run(action).then(() => document.querySelector('main')?.scrollTo({ top: 0 }));
  const pressFor = (action: Action): { isPending: boolean; onPress: () => void } => ({
    isPending: running === action,
    onPress: () => void run(action),
  });
  return (
    <div className={styles.bar}>
      <span>{countOf(changed.length, dirty ? 'unsaved change' : 'saved change')}</span>
      <OnlineButton variant="quiet" onPress={() => setDiscarding(true)}>
        Discard
      </OnlineButton>
      {dirty && <OnlineButton {...pressFor('save')}>Save draft</OnlineButton>}
      {changed.length > 0 && (
        <>
          <OnlineButton {...pressFor('check')}>Check</OnlineButton>
          <OnlineButton variant="primary" {...pressFor('send')}>
            Send
          </OnlineButton>
        </>
      )}
      {isDiscarding && (
        <Confirm
          title="Discard these changes?"
          confirmLabel="Discard changes"
          onConfirm={() => run('discard')}
          onClose={() => setDiscarding(false)}
        >
          What has not been sent is lost. Nothing changes on {channelName}.
        </Confirm>
      )}
    </div>
  );
}
