import { FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DropZone, FileTrigger, isFileDropItem } from 'react-aria-components';
import type { Task } from '../../../domain/wire/task.ts';
import { useTask } from '../../api/use-task.ts';
import { formatCount } from '../../format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Card, EmptyState, Figures, Inline, Page } from '../../ui/layout.tsx';
import { Progress } from '../../ui/progress.tsx';
import { FilePreviewStep, Problems } from './file-preview.tsx';
import styles from './import.module.css';

export function ImportPage(): ReactNode {
  const [file, setFile] = useState<File>();
  const [task, setTask] = useTask();

  function startOver(): void {
    setFile(undefined);
    setTask(undefined);
  }

  return (
    <Page
      title="CSV Product Update"
      subtitle="Create products from a file, or update those whose SKU is in it."
      size="narrow"
    >
      {!file && <ChooseFile onChoose={setFile} />}
      {file && !task && <FilePreviewStep file={file} onStarted={setTask} onCancel={startOver} />}
      {task && <Outcome task={task} onStartOver={startOver} />}
    </Page>
  );
}

function ChooseFile({ onChoose }: { onChoose: (file: File | undefined) => void }): ReactNode {
  const button = (
    <FileTrigger
      acceptedFileTypes={['.csv', '.tsv', '.txt']}
      onSelect={(files) => onChoose(files?.[0])}
    >
      <Button variant="primary">Choose a file</Button>
    </FileTrigger>
  );
  return (
    <DropZone
      className={styles.dropZone}
      aria-label="Drop a file"
      onDrop={({ items }) => void items.find(isFileDropItem)?.getFile().then(onChoose)}
    >
      <EmptyState icon={FileUp} title="Drop a CSV file here" action={button}>
        A Shopify product export works as it is. So does any sheet with columns such as SKU, Title,
        Price and Quantity. You will see a preview before anything changes.
      </EmptyState>
    </DropZone>
  );
}

function Outcome({ task, onStartOver }: { task: Task; onStartOver: () => void }): ReactNode {
  if (task.status === 'running')
    return (
      <Card>
        <Progress label="Importing" done={task.done} total={task.total} />
      </Card>
    );

  const count = (name: string): string => formatCount(task.counts[name] ?? 0);
  return (
    <>
      {task.status === 'failed' && (
        <Banner tone="danger" title="The import stopped">
          {task.message}
        </Banner>
      )}
      <Card title={task.status === 'done' ? 'Import finished' : 'Done before it stopped'}>
        <Figures
          items={[
            ['Created', count('created')],
            ['Updated', count('updated')],
            ['Unchanged', count('unchanged')],
            ['Skipped', count('refused')],
          ]}
        />
        <Inline>
          <LinkButton
            variant="primary"
            to="/products/list/{-$status}"
            params={{ status: undefined }}
          >
            View products
          </LinkButton>
          <Button onPress={onStartOver}>Import another file</Button>
        </Inline>
      </Card>
      <Problems title="Skipped rows" problems={task.problems} total={task.counts.refused ?? 0} />
    </>
  );
}
