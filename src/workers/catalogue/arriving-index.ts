import type { PulledBlock } from '../../domain/wire/sync.ts';
import { unpack } from '../../offline/product-store.ts';
import { CatalogueIndex } from './catalogue-index.ts';
import { giveWay } from './slices.ts';

/** The index of a full download, built a block at a time so that the download goes on meanwhile. */
export class ArrivingIndex {
  readonly downloadId: string;
  blockCount = 0;
  /** With every block that was added so far. */
  built = Promise.resolve(new CatalogueIndex([]));

  constructor(downloadId: string) {
    this.downloadId = downloadId;
  }

  add(blocks: readonly PulledBlock[]): void {
    this.blockCount += blocks.length;
    this.built = this.built.then(async (index) => {
      for (const block of blocks) {
        await giveWay();
        index.add(unpack(block));
      }
      return index;
    });
  }
}
