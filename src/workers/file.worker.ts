import { expose } from 'comlink';
import {
  readProductFile,
  type ProductFile,
  type ReadOptions,
  type RowProblem,
} from '../domain/files/product-file.ts';
import { showItem, type ShownItem } from '../domain/files/product-row.ts';
import { Refusal } from '../domain/refusal.ts';

const SAMPLE_ROWS = 8;
const SHOWN_PROBLEMS = 100;

export type FilePreview =
  | {
      kind: 'read';
      layoutName: string;
      columns: string[];
      read: ProductFile['read'];
      importable: number;
      samples: ShownItem[];
      problems: RowProblem[];
      problemCount: number;
    }
  | { kind: 'needs-decimal-mark' | 'unreadable'; message: string };

const api = {
  /** Only a summary crosses to the page, however long the file is. */
  async previewProducts(file: Blob, options: ReadOptions): Promise<FilePreview> {
    try {
      const { layout, columns, read, items, problems } = readProductFile(
        new Uint8Array(await file.arrayBuffer()),
        options,
      );
      return {
        kind: 'read',
        layoutName: layout.name,
        columns: Object.values(columns),
        read,
        importable: items.length,
        samples: items.slice(0, SAMPLE_ROWS).map(showItem),
        problems: problems.slice(0, SHOWN_PROBLEMS),
        problemCount: problems.length,
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message = Object.values(error.errors ?? {})
        .flat()
        .join(' ');
      return { kind: error.errors?.decimal ? 'needs-decimal-mark' : 'unreadable', message };
    }
  },
};

export type FileWorker = typeof api;

expose(api);
