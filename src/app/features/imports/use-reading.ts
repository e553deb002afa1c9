import { wrap, type Remote } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../domain/refusal.ts';
import type { FileKind, SavedMapping } from '../../../domain/wire/import.ts';
import type { FileContext, FileSettings } from '../../../workers/file-reading.ts';
import type { FileWorker } from '../../../workers/file.worker.ts';
import { useApp } from '../../data/context.tsx';

type Answer = Awaited<ReturnType<FileWorker['read']>>;

/** Reads a file in a worker of its own, which ends with the screen so that its memory goes too. */
export function useReading(
  kind: FileKind,
  file: File,
  savedMappings: SavedMapping[] | undefined,
  { columns, decimal, dates, date, currency }: FileSettings,
): { reading: Answer | undefined; isCurrent: boolean } {
  const { config, account } = useApp();
  const reader = useRef<Remote<FileWorker>>(undefined);
  const [answer, setAnswer] = useState<{ asked?: string; reading: Answer }>();
  const context =
    savedMappings &&
    ({ ...config, permissions: account.permissions, savedMappings } satisfies FileContext);
  const asked = context && JSON.stringify([context, { columns, decimal, dates, date, currency }]);

  useEffect(() => {
    const worker = new Worker(new URL('../../../workers/file.worker.ts', import.meta.url), {
      type: 'module',
    });
    worker.onerror = () =>
      setAnswer({
        reading: { unreadable: 'The file reader stopped. Reload the page and try again.' },
      });
    reader.current = wrap<FileWorker>(worker);
    return () => worker.terminate();
  }, [file]);

  useEffect(() => {
    if (asked === undefined) return;
    // The worker answers in order, so a later answer is never overwritten by an earlier one.
    void reader.current
      ?.read(kind, file, ...(JSON.parse(asked) as [FileContext, FileSettings]))
      .catch((error: unknown) => ({ unreadable: messageOf(error) }))
      .then((reading) => setAnswer({ asked, reading }));
  }, [kind, file, asked]);

  return { reading: answer?.reading, isCurrent: answer?.asked === asked };
}
