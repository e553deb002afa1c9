import { expose } from 'comlink';
import { requireSize } from '../domain/files/limits.ts';
import type { Table } from '../domain/files/table.ts';
import { Refusal } from '../domain/refusal.ts';
import type { FileKind } from '../domain/wire/import.ts';
import {
  open,
  questionIn,
  readingOf,
  type FileContext,
  type FileSettings,
  type Reading,
} from './file-reading.ts';

/** A worker serves one file, and parses it once however often its columns are changed. */
let table: Promise<Table> | undefined;

const api = {
  async read(
    kind: FileKind,
    file: Blob,
    context: FileContext,
    settings: FileSettings,
  ): Promise<Reading | { unreadable: string }> {
    try {
      requireSize(file.size);
      table ??= file.arrayBuffer().then((bytes) => open(kind, new Uint8Array(bytes), context));
      return readingOf(kind, await table, context, settings);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { unreadable: questionIn(error).message };
    }
  },
};

export type FileWorker = typeof api;

expose(api);
