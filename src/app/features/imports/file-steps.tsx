import { useState, type ReactNode } from 'react';
import { MAX_FILE_BYTES } from '../../../domain/files/limits.ts';
import type { FileKind, SavedMapping } from '../../../domain/wire/import.ts';
import type { FileSettings, Reading } from '../../../workers/file-reading.ts';
import { api, explain } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { countOf } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { Card, Inline, Muted } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import { usePreview, type Previewed } from './calls.ts';
import { ColumnList } from './column-list.tsx';
import { FileTotals, Warnings } from './parts.tsx';
import { QuestionCard } from './question.tsx';
import { useReading } from './use-reading.ts';

export interface PreviewProps<Preview> {
  preview: Preview;
  fileId: number;
  /** False while the preview is that of earlier settings. */
  isCurrent: boolean;
  settings: FileSettings;
  onChange: (changes: FileSettings) => void;
}

type Step = 'columns' | 'preview';

interface Props<Preview> {
  kind: FileKind;
  file: File;
  initial?: FileSettings;
  onCancel: () => void;
  children: (props: PreviewProps<Preview>) => ReactNode;
}

/** From a chosen file to its preview, by way of its columns and questions where it needs those. */
export function FileSteps<Preview>({
  kind,
  file,
  initial = {},
  onCancel,
  children,
}: Props<Preview>): ReactNode {
  const saved = useServerData<{ mappings: SavedMapping[] }>(`/api/file-mappings?kind=${kind}`);
  const [settings, setSettings] = useState(initial);
  const [step, setStep] = useState<Step>();
  const { reading, isCurrent } = useReading(kind, file, saved.data?.mappings, settings);
  const readable = reading && 'outcome' in reading ? reading : undefined;
  const question =
    readable && 'question' in readable.outcome ? readable.outcome.question : undefined;
  const inColumns =
    question?.setting === 'columns' ||
    (step ?? (readable?.isEvident ? 'preview' : 'columns')) === 'columns';
  const showsPreview = readable !== undefined && !inColumns && !question;
  // The server starts on a product file while the page reads it. A sales file may name buyers, so it
  // stays on the device until its preview is due.
  const startsEarly = !reading && kind === 'products' && file.size <= MAX_FILE_BYTES;
  const previewed = usePreview<Preview>(kind, file, settings, showsPreview || startsEarly);
  const change = (changes: FileSettings): void => setSettings({ ...settings, ...changes });
  const cancel = <Button onPress={onCancel}>Choose another file</Button>;

  if (!reading && !saved.failure) return <Waiting label={`Reading ${file.name}`} />;
  if (!reading || 'unreadable' in reading)
    return (
      <Banner tone="danger" title={`${file.name} cannot be imported`} action={cancel}>
        {reading?.unreadable ?? saved.failure?.message}
      </Banner>
    );

  return (
    <>
      <FileCard kind={kind} name={file.name} reading={reading} listsColumns={!inColumns}>
        {!inColumns && <Button onPress={() => setStep('columns')}>Change columns</Button>}
        {inColumns && reading.savedMappingId !== undefined && (
          <ServerButton
            call={() => api('DELETE', `/api/file-mappings/${reading.savedMappingId ?? ''}`)}
            onSuccess={saved.reload}
          >
            Forget saved columns
          </ServerButton>
        )}
        {cancel}
      </FileCard>
      {question && <QuestionCard question={question} onAnswer={change} />}

      {inColumns && (
        <ColumnsStep
          reading={reading}
          settings={settings}
          mayGoOn={isCurrent && !question}
          onChange={change}
          onStep={setStep}
        />
      )}
      {showsPreview && (
        <PreviewStep previewed={previewed} settings={settings} onChange={change}>
          {children}
        </PreviewStep>
      )}
    </>
  );
}

function Waiting({ label }: { label: string }): ReactNode {
  return (
    <Card>
      <Progress label={label} done={0} total={null} />
    </Card>
  );
}

interface FileCardProps {
  kind: FileKind;
  name: string;
  reading: Reading;
  listsColumns: boolean;
  children: ReactNode;
}

function FileCard({ kind, name, reading, listsColumns, children }: FileCardProps): ReactNode {
  const { outcome, columns, savedMappingId } = reading;
  const used = columns.flatMap(({ header, field }) => (field === null ? [] : header));
  const badges = (
    <>
      {savedMappingId !== undefined && <Badge>Saved columns</Badge>}
      <Badge tone="info">{reading.layoutName}</Badge>
    </>
  );
  return (
    <Card title={name} actions={badges}>
      {'read' in outcome ? (
        <FileTotals noun={kind === 'products' ? 'Products' : 'Lines'} {...outcome} />
      ) : (
        <Muted>{countOf(reading.rowCount, 'row')}</Muted>
      )}
      {listsColumns && <Muted>Columns used: {used.join(', ')}</Muted>}
      <Warnings warnings={reading.warnings} />
      <Inline>{children}</Inline>
    </Card>
  );
}

interface ColumnsProps {
  reading: Reading;
  settings: FileSettings;
  mayGoOn: boolean;
  onChange: (changes: FileSettings) => void;
  onStep: (step: Step) => void;
}

function ColumnsStep({ reading, settings, mayGoOn, onChange, onStep }: ColumnsProps): ReactNode {
  const remembers = settings.saveMapping ?? (settings.columns !== undefined || !reading.isEvident);
  return (
    <>
      <ColumnList
        reading={reading}
        chosen={settings.columns ?? {}}
        onChange={(columns) => {
          onStep('columns');
          onChange({ columns });
        }}
      />
      <Checkbox
        label="Remember these columns for files with the same headers"
        value={remembers}
        onChange={(saveMapping) => onChange({ saveMapping })}
      />
      <Inline>
        <Button
          variant="primary"
          isDisabled={!mayGoOn}
          onPress={() => {
            onChange({ saveMapping: remembers });
            onStep('preview');
          }}
        >
          Show preview
        </Button>
      </Inline>
    </>
  );
}

function PreviewStep<Preview>({
  previewed: { result, isCurrent, retry },
  children,
  ...props
}: Pick<Props<Preview>, 'children'> &
  Pick<PreviewProps<Preview>, 'settings' | 'onChange'> & {
    previewed: Previewed<Preview>;
  }): ReactNode {
  if (result?.success)
    return children({ ...props, preview: result.preview, fileId: result.fileId, isCurrent });
  if (!result || !isCurrent) return <Waiting label="Comparing the file with your shop" />;
  return (
    <Banner
      tone="danger"
      title="There is no preview"
      action={<Button onPress={retry}>Try again</Button>}
    >
      {explain(result)}
    </Banner>
  );
}
