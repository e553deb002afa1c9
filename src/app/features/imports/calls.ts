import { useEffect, useRef, useState } from 'react';
import { MAX_FILE_BYTES } from '../../../domain/files/limits.ts';
import { MINUTE_MS } from '../../../domain/time.ts';
import type { FileKind, ImportRecord, UploadAnswer } from '../../../domain/wire/import.ts';
import type { FileSettings } from '../../../workers/file-reading.ts';
import { api, type Result } from '../../api/client.ts';
import { useServerData, type ServerData } from '../../api/use-server-data.ts';

export const IMPORT_PATHS: Record<FileKind, string> = {
  products: '/api/product-csv-update',
  sales: '/api/metrics-imports',
};

/** For the calls that send or read a whole file. */
export const PATIENT = { timeoutMs: 15 * MINUTE_MS };
const POLL_MS = 300;

export type Upload = () => Promise<Result<UploadAnswer>>;

/**
 * Sends the file once, and again only if that failed. A product file goes at once, while the page
 * reads it. A sales file may name buyers, so it stays on the device until its preview is asked for.
 */
export function useUpload(kind: FileKind, file: File): Upload {
  const sent = useRef<ReturnType<Upload>>(undefined);
  const [upload] = useState<Upload>(() => async () => {
    const body = new FormData();
    body.set('file', file);
    const result = await (sent.current ??= api<UploadAnswer>(
      'POST',
      IMPORT_PATHS[kind],
      body,
      PATIENT,
    ));
    if (!result.success) sent.current = undefined;
    return result;
  });
  useEffect(() => {
    if (kind === 'products' && file.size <= MAX_FILE_BYTES) void upload();
  }, [kind, file, upload]);
  return upload;
}

export interface Previewed<Preview> {
  /** The last answer, which stays while a newer one is fetched. */
  result: Result<{ preview: Preview; fileId: number }> | undefined;
  isCurrent: boolean;
  retry: () => void;
}

export function usePreview<Preview>(
  kind: FileKind,
  upload: Upload,
  settings: FileSettings,
): Previewed<Preview> {
  const [tries, setTries] = useState(0);
  const [answer, setAnswer] = useState<{ asked: string; result: Previewed<Preview>['result'] }>();
  const asked = JSON.stringify([settings, tries]);

  useEffect(() => {
    let current = true;
    async function ask(): Promise<Previewed<Preview>['result']> {
      const sent = await upload();
      if (!sent.success) return sent;
      const [body] = JSON.parse(asked) as [FileSettings];
      const result = await api<{ preview: Preview }>(
        'POST',
        `${IMPORT_PATHS[kind]}/${sent.file_id}/preview`,
        body,
        PATIENT,
      );
      return result.success ? { ...result, fileId: sent.file_id } : result;
    }
    void ask().then((result) => {
      if (current) setAnswer({ asked, result });
    });
    return () => {
      current = false;
    };
  }, [kind, upload, asked]);

  return {
    result: answer?.result,
    isCurrent: answer?.asked === asked,
    retry: () => setTries(tries + 1),
  };
}

export function isBusy({ task, undo }: ImportRecord): boolean {
  return task.status === 'running' || undo?.status === 'running';
}

/** Asks again for as long as `busy` says that something is running. */
function useWhileBusy<Body>(path: string, busy: (body: Body) => boolean): ServerData<Body> {
  const source = useServerData<Body>(path);
  const { data, failure, reload } = source;
  const again = data !== undefined && busy(data);
  useEffect(() => {
    if (!again) return;
    const timer = setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [again, data, failure, reload]);
  return source;
}

export function useImport(kind: FileKind, id: number): ServerData<{ import: ImportRecord }> {
  return useWhileBusy(`${IMPORT_PATHS[kind]}/${id}`, (body) => isBusy(body.import));
}

export function useImports(kind: FileKind): ServerData<{ imports: ImportRecord[] }> {
  return useWhileBusy(IMPORT_PATHS[kind], ({ imports }) => imports.some(isBusy));
}
