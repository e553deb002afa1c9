import { useEffect, useRef, useState } from 'react';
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

type Upload = () => Promise<Result<UploadAnswer>>;

/** Sends the file once, and again only if that failed. */
function useUpload(kind: FileKind, file: File): Upload {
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
  return upload;
}

export interface Previewed<Preview> {
  /** The last answer, which stays while a newer one is fetched. */
  result: Result<{ preview: Preview; fileId: number }> | undefined;
  isCurrent: boolean;
  retry: () => void;
}

/** Nothing is sent until it `isWanted`. */
export function usePreview<Preview>(
  kind: FileKind,
  file: File,
  settings: FileSettings,
  isWanted: boolean,
): Previewed<Preview> {
  const upload = useUpload(kind, file);
  const [tries, setTries] = useState(0);
  const [answer, setAnswer] = useState<{ asked: string; result: Previewed<Preview>['result'] }>();
  const asked = JSON.stringify([settings, tries]);
  if (!isWanted && answer) setAnswer(undefined);

  useEffect(() => {
    if (!isWanted) return;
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
  }, [kind, upload, asked, isWanted]);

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
