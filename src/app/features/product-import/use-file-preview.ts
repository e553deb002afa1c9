import { wrap } from 'comlink';
import { useEffect, useState } from 'react';
import type { DecimalMark } from '../../../domain/files/numbers.ts';
import { messageOf } from '../../../domain/refusal.ts';
import type { FilePreview, FileWorker } from '../../../workers/file.worker.ts';

/** Reads a file in a worker of its own, which is ended with the answer so that its memory goes too. */
export function useFilePreview(
  file: File,
  decimal: DecimalMark | undefined,
): FilePreview | undefined {
  const [answer, setAnswer] = useState<{
    file: File;
    decimal: typeof decimal;
    preview: FilePreview;
  }>();

  useEffect(() => {
    const worker = new Worker(new URL('../../../workers/file.worker.ts', import.meta.url), {
      type: 'module',
    });
    const finish = (preview: FilePreview): void => {
      worker.terminate();
      setAnswer({ file, decimal, preview });
    };
    const fail = (reason: string): void => finish({ kind: 'unreadable', message: reason });

    worker.onerror = () =>
      fail('The file reader could not be started. Reload the page and try again.');
    wrap<FileWorker>(worker)
      .previewProducts(file, { decimal })
      .then(finish, (error: unknown) => fail(messageOf(error)));
    return () => worker.terminate();
  }, [file, decimal]);

  return answer?.file === file && answer.decimal === decimal ? answer.preview : undefined;
}
