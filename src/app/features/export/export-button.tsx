import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Cell } from '../../../domain/files/csv.ts';
import { messageOf } from '../../../domain/refusal.ts';
import { downloadCsv } from '../../download-csv.ts';
import { showError } from '../../state/toasts.ts';
import { Button } from '../../ui/button.tsx';

type Rows = readonly (readonly Cell[])[];

interface Props {
  /** With its ending, as in `vendors.csv`. */
  fileName: string;
  /** The header row, then the data. It leaves out what this user may not see. */
  rows: () => Rows | Promise<Rows>;
  children?: string;
}

export function ExportButton({ fileName, rows, children }: Props): ReactNode {
  return (
    <DownloadButton download={async () => downloadCsv(fileName, await rows())}>
      {children}
    </DownloadButton>
  );
}

/** Shows that a file is being made, and says why if it could not be. */
export function DownloadButton({
  download,
  children,
}: {
  download: () => Promise<void>;
  children?: string;
}): ReactNode {
  const [pending, setPending] = useState(false);

  async function run(): Promise<void> {
    setPending(true);
    try {
      await download();
    } catch (error) {
      showError(`The file could not be made. ${messageOf(error)}`);
    }
    setPending(false);
  }

  return (
    <Button
      icon={Download}
      compact={children === undefined}
      isPending={pending}
      onPress={() => void run()}
    >
      {children ?? 'Export CSV'}
    </Button>
  );
}
