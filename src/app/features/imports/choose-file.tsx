import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { DropZone, FileTrigger, isFileDropItem } from 'react-aria-components';
import { OnlineButton } from '../../api/server-button.tsx';
import { EmptyState } from '../../ui/layout.tsx';
import styles from './imports.module.css';

interface Props {
  onChoose: (file: File | undefined) => void;
  /** Which files work. */
  children: ReactNode;
}

export function ChooseFile({ onChoose, children }: Props): ReactNode {
  const button = (
    <FileTrigger
      acceptedFileTypes={['.csv', '.tsv', '.txt', '.xlsx']}
      onSelect={(files) => onChoose(files?.[0])}
    >
      <OnlineButton variant="primary">Choose a file</OnlineButton>
    </FileTrigger>
  );
  return (
    <DropZone
      className={styles.dropZone}
      aria-label="Drop a file"
      onDrop={({ items }) => void items.find(isFileDropItem)?.getFile().then(onChoose)}
    >
      <EmptyState icon={FileUp} title="Drop a CSV or Excel file here" action={button}>
        {children} You will see a preview before anything changes.
      </EmptyState>
    </DropZone>
  );
}
